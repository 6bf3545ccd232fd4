// Starts the game, or says why it cannot. Old browsers must be able to read this file, so it uses old JavaScript.
(function () {
  var cover = document.querySelector("main");

  function stop(message, details) {
    cover.hidden = false;
    cover.querySelector("progress").hidden = true;
    cover.querySelector("[role=status]").textContent = message;
    cover.querySelector("pre").textContent = details || "";
  }

  function canRun() {
    // The smallest module with a vector instruction.
    var vectors = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11];
    return window.WebAssembly && WebAssembly.Tag && window.DecompressionStream && WebAssembly.validate(new Uint8Array(vectors));
  }

  window.stopCrewcart = stop;
  if (location.protocol === "file:") {
    stop("Crewcart cannot start from a file. Put this folder on a web server, and open its address.");
  } else if (!canRun()) {
    stop("This browser cannot run Crewcart. Use a recent Chrome, Edge, Firefox or Safari, with WebAssembly allowed.");
  } else {
    var script = document.createElement("script");
    script.type = "module";
    script.src = document.currentScript.src.replace(/start\.js$/, "main.js");
    script.onerror = function () {
      stop("Crewcart could not be loaded. Check the connection, then reload this page.");
    };
    document.body.appendChild(script);
  }
})();
