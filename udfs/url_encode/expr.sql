url_encode(text)
