from io import BytesIO

from PIL import Image


def png(colour="red", size=(60, 80), mode="RGB"):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, "PNG")
    return file.getvalue()
