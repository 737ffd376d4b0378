// The first `wanted` or '#' from `at` on, or else the end.
__device__ int find(Str url, int at, u8 wanted) {
  while (at < url.size && url[at] != wanted && url[at] != '#') at++;
  return at;
}

// A key ends at the first '=', so a name that holds one is no key.
__device__ bool has_key(Str pair, Str name) {
  for (int at = 0; at < name.size; at++) {
    if (pair[at] != name[at] || name[at] == '=') return false;
  }
  return pair[name.size] == '=';
}

__device__ Row<> row(Opt<Str> url, Opt<Str> name, TextOut& out) {
  if (!url || !name) return null();
  for (int end = find(*url, 0, '?'); end < url->size && (*url)[end] != '#';) {
    const int start = end + 1, value = name->size + 1;
    end = find(*url, start, '&');
    const Str pair = url->slice(start, end);
    if (pair.size > value && has_key(pair, *name)) {
      out.push(pair.slice(value, pair.size));
      return done();
    }
  }
  return null();
}
