"""The product version, which the package build reads too."""

VERSION = "0.2.0"
