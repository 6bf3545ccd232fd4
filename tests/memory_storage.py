"""A storage with no disk behind it, as a browser's would be. It can be made to fill up."""

from crewcart.files.writing import SaveError


class MemoryStorage:
    def __init__(self):
        self.pieces = {}
        self.full = False

    def names(self):
        return sorted(self.pieces)

    def read(self, name):
        return self.pieces.get(name)

    def write(self, name, data):
        if self.full:
            raise SaveError(name, "the disk is full", "free some space")
        self.pieces[name] = data

    def append(self, name, data):
        if name not in self.pieces:
            return False
        self.pieces[name] += data[: len(data) // 2] if self.full else data
        if self.full and data:
            raise SaveError(name, "the disk is full", "free some space")
        return True

    def rename(self, name, new_name):
        self.pieces[new_name] = self.pieces.pop(name)

    def remove(self, name):
        self.pieces.pop(name, None)

    def clear(self):
        self.pieces.clear()

    def place(self, name=""):
        return f"memory/{name}"
