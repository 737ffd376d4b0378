constexpr const char* PARSE_ERROR = "java.time.format.DateTimeParseException";

// -1 unless all are ASCII digits.
__device__ i64 number(Str digits) {
  i64 value = 0;
  for (const u32 byte : digits) {
    if (byte - '0' >= 10) return -1;
    value = value * 10 + (byte - '0');
  }
  return value;
}

// These take a year of the calendar's 400-year cycle, from 1 to 400.
__device__ int is_leap(u32 year) { return year % 4 == 0 && (year % 100 != 0 || year == 400); }
// Monday is 0.
__device__ u32 first_weekday(u32 year) { return (year - 1 + (year - 1) / 4 - (year - 1) / 100) % 7; }
__device__ int weeks_in(u32 year) {
  return 52 + (first_weekday(year) == 3 || (is_leap(year) && first_weekday(year) == 2));
}

__device__ int days_before(int month, int leap) {
  return (367 * month - 362) / 12 - (month > 2 ? 2 - leap : 0);
}

__device__ Row<> row(Opt<Str> date, TextOut& out) {
  if (!date) return null();
  const int end = date->size;
  if (end < 10 || end > 17 || (*date)[end - 6] != '-' || (*date)[end - 3] != '-') return throws(PARSE_ERROR);
  // ISO years have four digits, a '+' with five to ten, or a '-' with four to ten; there is no minus zero.
  const bool plus = (*date)[0] == '+', minus = (*date)[0] == '-';
  const Str digits = date->slice(plus || minus, end - 6);
  const bool well_formed = plus ? digits.size > 4 : minus ? digits.size >= 4 : digits.size == 4;
  const i64 magnitude = number(digits);
  const int month = number(date->slice(end - 5, end - 3)), day = number(date->slice(end - 2, end));
  if (!well_formed || magnitude < minus || magnitude > 999999999 || month < 1 || month > 12)
    return throws(PARSE_ERROR);

  int year = minus ? -magnitude : magnitude;
  const u32 cycle_year = u32(year + 1000000000 - 1) % 400 + 1;
  const int day_of_year = days_before(month, is_leap(cycle_year)) + day;
  if (day < 1 || day_of_year > days_before(month + 1, is_leap(cycle_year))) return throws(PARSE_ERROR);
  // Week 1 is the one with the year's first Thursday.
  int week = (day_of_year + (first_weekday(cycle_year) + 3) % 7 + 3) / 7;
  if (week == 0) {
    week = weeks_in((cycle_year + 398) % 400 + 1);
    year--;
  } else if (week > weeks_in(cycle_year)) {
    week = 1;
    year++;
  }
  out.push_number(year);
  out.push("-W");
  out.push_number(week, 2);
  return done();
}
