-- Java's trim takes off everything up to a space, while its \s is only six of those characters.
CASE WHEN text IS NOT NULL THEN
  regexp_count(
    regexp_replace(regexp_replace(text, r'\A[\x00-\x20]+', ''), r'[\x00-\x20]+\z', ''),
    r'[^ \t\n\x0B\f\r]+')
END
