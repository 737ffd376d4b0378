sha2(text, 256)
