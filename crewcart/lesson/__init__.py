"""The second-law lesson: matched force, class codes, investigations, results files, merging and printable pages."""
