__device__ Row<> row(Opt<Str> email, TextOut& out) {
  if (!email) return null();
  int at = 0;
  while (at < email->size && (*email)[at] != '@') at++;
  if (at == 0 || at == email->size) return null();
  // Java keeps one UTF-16 unit, which may be half of a character.
  const u16 first = java::Units(*email).next();
  java::push_utf16(out, &first, 1);
  for (int stars = java::length(email->slice(0, at)) - 1; stars > 0; stars--) out.push('*');
  out.push(email->slice(at, email->size));
  return done();
}
