"""The game in a web page. The other half is in web/page/."""
