// Starts the game, or says why it cannot. Old browsers must be able to read this file, so it uses old JavaScript.
(function () {
  var SENTENCES = "@SENTENCES@"; // web/build.py fills in those of scenes/shell/browser/sentences.py, in each language
  var root = document.documentElement;
  var cover = document.querySelector("main");

  /** Reads, or with a value writes, what the page must know before the game has started. */
  function remembered(name, value) {
    var key = "crewcart " + name;
    try {
      if (value) localStorage.setItem(key, value);
      else if (value === "") localStorage.removeItem(key);
      return localStorage.getItem(key);
    } catch (refused) {
      return null;
    }
  }

  function say(name, values) {
    return (SENTENCES[root.lang] || SENTENCES.en)[name].replace(/\{(\w+)\}/g, function (whole, key) {
      return values && key in values ? values[key] : whole;
    });
  }

  function speak(code) {
    root.lang = code;
    [].forEach.call(document.querySelectorAll("[data-says]"), function (element) {
      element.textContent = say(element.getAttribute("data-says"));
    });
    document.querySelector("textarea").setAttribute("aria-label", say("textField"));
  }

  // As the game will choose.
  function firstLanguage() {
    var linked = /[?&]lang=([\w-]+)/.exec(location.search);
    var wanted = [linked && linked[1], remembered("language")].concat(navigator.languages || navigator.language);
    for (var at = 0; at < wanted.length; at++) {
      var tag = String(wanted[at]).toLowerCase().replace(/_/g, "-");
      if (SENTENCES.hasOwnProperty(tag)) return tag;
      if (SENTENCES.hasOwnProperty(tag.split("-")[0])) return tag.split("-")[0];
    }
    return "en";
  }

  function stop(sentence, details) {
    cover.hidden = false;
    cover.querySelector("progress").hidden = true;
    cover.querySelector("[role=status]").setAttribute("data-says", sentence);
    speak(root.lang);
    cover.querySelector("pre").textContent = details || "";
  }

  function canRun() {
    // The smallest module with a vector instruction.
    var vectors = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11];
    return window.WebAssembly && WebAssembly.Tag && window.DecompressionStream && WebAssembly.validate(new Uint8Array(vectors));
  }

  window.crewcart = { remembered: remembered, say: say, speak: speak, stop: stop };
  speak(firstLanguage());
  if (location.protocol === "file:") {
    stop("fromFile");
  } else if (!canRun()) {
    stop("tooOld");
  } else {
    var script = document.createElement("script");
    script.type = "module";
    script.src = document.currentScript.src.replace(/start\.js$/, "main.js");
    script.onerror = function () {
      stop("notLoaded");
    };
    document.body.appendChild(script);
  }
})();
