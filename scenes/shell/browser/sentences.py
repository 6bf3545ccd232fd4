"""What the page says by itself, when Python has not started or has stopped. web/build.py translates these into it."""

from crewcart.core.translation import tr_later

SENTENCES = {
    "loading": tr_later("Loading…"),
    "licenses": tr_later("Licenses"),
    "textField": tr_later("Text field"),
    "noScript": tr_later("Crewcart needs JavaScript, which is turned off in this browser."),
    "fromFile": tr_later("Crewcart cannot start from a file. Put this folder on a web server, and open its address."),
    "tooOld": tr_later(
        "This browser cannot run Crewcart. Use a recent Chrome, Edge, Firefox or Safari, with WebAssembly allowed."
    ),
    "notLoaded": tr_later("Crewcart could not be loaded. Check the connection, then reload this page."),
    "notStarted": tr_later(
        "Crewcart could not start in this browser. Update it, or try a recent Chrome, Edge or Firefox."
    ),
    "stoppedSaved": tr_later("An unexpected error stopped the game. Your work is saved. Reload this page to go on."),
    "stoppedLost": tr_later(
        "An unexpected error stopped the game. Some of your work may be lost. Reload this page to go on."
    ),
    "refused": tr_later("The browser refused. Use a key, a click or a tap for that."),
    "tooMuch": tr_later("That is too much at once. The limit is {files} files and {megabytes} MB."),
    "unread": tr_later("The browser could not read that: {reason}"),
    "noFont": tr_later("The font for Chinese could not be loaded. Check the connection: the game keeps trying."),
    "readerOn": tr_later("Turn on screen reader support"),
    "readerOff": tr_later("Turn off screen reader support"),
}
