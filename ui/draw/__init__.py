"""What painting needs beside shapes: fonts, sprites, the camera and the change of screen."""
