Feature: (date STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "date STRING" that returns "STRING"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash d4dcd8c1cfc497a8dd0db7aaf85b932b9555212c4c04b03a8f3357f0b6fc43af

  @generated @rows-611b95a4
  Scenario: Typical values
    Then each row has its outcome:
      | date         | outcome    |
      | "2001-11-01" | "2001-W44" |
      | "2011-12-16" | "2011-W50" |
      | "2027-12-07" | "2027-W49" |
      | "2009-11-20" | "2009-W47" |
      | "2023-12-07" | "2023-W49" |
      | "2014-02-27" | "2014-W09" |

  @generated @rows-7d7df05a
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | date         | outcome                                        | why                           |
      | "0000-01-01" | "-1-W52"                                       | IsoWeek.java:6: a branch      |
      | null         | null                                           | IsoWeek.java:12: a branch     |
      | "0000-01-10" | "0-W02"                                        | IsoWeek.java:16: a branch     |
      | ""           | throws java.time.format.DateTimeParseException | throws DateTimeParseException |

  @generated @rows-04cb7195
  Scenario: Boundaries of its comparisons
    Then each row has its outcome:
      | date         | outcome | why                                    |
      | "0000-03-09" | "0-W10" | IsoWeek.java:16: at a boundary         |
      | "0001-02-27" | "1-W09" | IsoWeek.java:16: just below a boundary |
      | "0001-03-12" | "1-W11" | IsoWeek.java:16: just above a boundary |

  @generated @rows-cd0e26d8
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | date | outcome                                        |
      | " "  | throws java.time.format.DateTimeParseException |

  @generated @rows-c1e137bd
  Scenario: Malformed input
    Then each row has its outcome:
      | date                 | outcome                                        |
      | "011-12-16"          | throws java.time.format.DateTimeParseException |
      | "2011-12-1"          | throws java.time.format.DateTimeParseException |
      | "2011-"              | throws java.time.format.DateTimeParseException |
      | "2011-x2-16"         | throws java.time.format.DateTimeParseException |
      | " 2011-12-16"        | throws java.time.format.DateTimeParseException |
      | "2011-12-16 "        | throws java.time.format.DateTimeParseException |
      | "2011-12-16<U+000A>" | throws java.time.format.DateTimeParseException |
      | "2011-12-16x"        | throws java.time.format.DateTimeParseException |
      | "2011-12-160"        | throws java.time.format.DateTimeParseException |
      | "201112-16"          | throws java.time.format.DateTimeParseException |
      | "2011--12-16"        | throws java.time.format.DateTimeParseException |
      | "2011-12-16-"        | throws java.time.format.DateTimeParseException |
      | "-12-16"             | throws java.time.format.DateTimeParseException |
      | "2011-1216"          | throws java.time.format.DateTimeParseException |
      | "2011-12--16"        | throws java.time.format.DateTimeParseException |
      | "-16"                | throws java.time.format.DateTimeParseException |
      | "2011-12-"           | throws java.time.format.DateTimeParseException |
      | "null"               | throws java.time.format.DateTimeParseException |
      | "?"                  | throws java.time.format.DateTimeParseException |
      | "%"                  | throws java.time.format.DateTimeParseException |
      | "%G1"                | throws java.time.format.DateTimeParseException |
      | "%-1"                | throws java.time.format.DateTimeParseException |
      | "a,,b,,"             | throws java.time.format.DateTimeParseException |
      | ";"                  | throws java.time.format.DateTimeParseException |
      | "1.2.3"              | throws java.time.format.DateTimeParseException |
      | "{""a"":"            | throws java.time.format.DateTimeParseException |
      | "@"                  | throws java.time.format.DateTimeParseException |

  @generated @rows-a92c2e2a
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | date                                | outcome                                        |
      | "2"                                 | throws java.time.format.DateTimeParseException |
      | "2011-12-1620"                      | throws java.time.format.DateTimeParseException |
      | "2011-12-16201"                     | throws java.time.format.DateTimeParseException |
      | "2011-12-162011-12-162011-12-162"   | throws java.time.format.DateTimeParseException |
      | "2011-12-162011-12-162011-12-1620"  | throws java.time.format.DateTimeParseException |
      | "2011-12-162011-12-162011-12-16201" | throws java.time.format.DateTimeParseException |
      | "2011-12-162011-12-162011-12-162011-12-162011-12-162011-12-162011" | throws java.time.format.DateTimeParseException |
      | "2011-12-162011-12-162011-12-162011-12-162011-12-162011-12-162011-" | throws java.time.format.DateTimeParseException |
      | "255-12-16"                         | throws java.time.format.DateTimeParseException |
      | "256-12-16"                         | throws java.time.format.DateTimeParseException |
      | "2147483647-12-16"                  | throws java.time.format.DateTimeParseException |
      | "2147483648-12-16"                  | throws java.time.format.DateTimeParseException |
      | "-2147483648-12-16"                 | throws java.time.format.DateTimeParseException |
      | "9223372036854775807-12-16"         | throws java.time.format.DateTimeParseException |
      | "9223372036854775808-12-16"         | throws java.time.format.DateTimeParseException |

  @generated @rows-5a925143
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | date              | outcome                                        |
      | "0-12-16"         | throws java.time.format.DateTimeParseException |
      | "-0-12-16"        | throws java.time.format.DateTimeParseException |
      | "+7-12-16"        | throws java.time.format.DateTimeParseException |
      | "-1-12-16"        | throws java.time.format.DateTimeParseException |
      | "007-12-16"       | throws java.time.format.DateTimeParseException |
      | "--12-16"         | throws java.time.format.DateTimeParseException |
      | "NaN-12-16"       | throws java.time.format.DateTimeParseException |
      | "-Infinity-12-16" | throws java.time.format.DateTimeParseException |
      | "2.5f-12-16"      | throws java.time.format.DateTimeParseException |

  @generated @rows-119e1128
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | date                                         | outcome                                        |
      | "é2011-12-16é"                               | throws java.time.format.DateTimeParseException |
      | "2011-é12-16"                                | throws java.time.format.DateTimeParseException |
      | "é"                                          | throws java.time.format.DateTimeParseException |
      | "日2011-12-16日"                               | throws java.time.format.DateTimeParseException |
      | "2011-日12-16"                                | throws java.time.format.DateTimeParseException |
      | "日"                                          | throws java.time.format.DateTimeParseException |
      | "<U+1F980>2011-12-16<U+1F980>"               | throws java.time.format.DateTimeParseException |
      | "2011-<U+1F980>12-16"                        | throws java.time.format.DateTimeParseException |
      | "<U+1F980>"                                  | throws java.time.format.DateTimeParseException |
      | "e<U+0301>2011-12-16e<U+0301>"               | throws java.time.format.DateTimeParseException |
      | "2011-e<U+0301>12-16"                        | throws java.time.format.DateTimeParseException |
      | "ß<U+FB01>2011-12-16ß<U+FB01>"               | throws java.time.format.DateTimeParseException |
      | "2011-ß<U+FB01>12-16"                        | throws java.time.format.DateTimeParseException |
      | "İ2011-12-16İ"                               | throws java.time.format.DateTimeParseException |
      | "2011-İ12-16"                                | throws java.time.format.DateTimeParseException |
      | "<U+212A>2011-12-16<U+212A>"                 | throws java.time.format.DateTimeParseException |
      | "2011-<U+212A>12-16"                         | throws java.time.format.DateTimeParseException |
      | "ıſ2011-12-16ıſ"                             | throws java.time.format.DateTimeParseException |
      | "2011-ıſ12-16"                               | throws java.time.format.DateTimeParseException |
      | "ǆ2011-12-16ǆ"                               | throws java.time.format.DateTimeParseException |
      | "2011-ǆ12-16"                                | throws java.time.format.DateTimeParseException |
      | "<U+2C5F><U+A7CF>2011-12-16<U+2C5F><U+A7CF>" | throws java.time.format.DateTimeParseException |
      | "2011-<U+2C5F><U+A7CF>12-16"                 | throws java.time.format.DateTimeParseException |
      | "<U+0967>2011-12-16<U+0967>"                 | throws java.time.format.DateTimeParseException |
      | "<U+0967>-12-16"                             | throws java.time.format.DateTimeParseException |
      | "<U+FF11><U+FF21>2011-12-16<U+FF11><U+FF21>" | throws java.time.format.DateTimeParseException |
      | "<U+FF11><U+FF21>-12-16"                     | throws java.time.format.DateTimeParseException |
      | "<U+00A0>2011-12-16<U+00A0>"                 | throws java.time.format.DateTimeParseException |
      | "2011-<U+00A0>12-16"                         | throws java.time.format.DateTimeParseException |
      | "<U+2003>2011-12-16<U+2003>"                 | throws java.time.format.DateTimeParseException |
      | "2011-<U+2003>12-16"                         | throws java.time.format.DateTimeParseException |
      | "<U+0002>2011-12-16<U+0002>"                 | throws java.time.format.DateTimeParseException |
      | "2011-<U+0002>12-16"                         | throws java.time.format.DateTimeParseException |
      | "<U+001F>2011-12-16<U+001F>"                 | throws java.time.format.DateTimeParseException |
      | "2011-<U+001F>12-16"                         | throws java.time.format.DateTimeParseException |
      | "<U+0009><U+000B><U+000C>2011-12-16<U+0009><U+000B><U+000C>" | throws java.time.format.DateTimeParseException |
      | "2011-<U+0009><U+000B><U+000C>12-16"         | throws java.time.format.DateTimeParseException |
      | "<U+000D><U+000A>2011-12-16<U+000D><U+000A>" | throws java.time.format.DateTimeParseException |
      | "2011-<U+000D><U+000A>12-16"                 | throws java.time.format.DateTimeParseException |
      | "<U+0085><U+2028>2011-12-16<U+0085><U+2028>" | throws java.time.format.DateTimeParseException |
      | "2011-<U+0085><U+2028>12-16"                 | throws java.time.format.DateTimeParseException |
      | "<U+0000>2011-12-16<U+0000>"                 | throws java.time.format.DateTimeParseException |
      | "2011-<U+0000>12-16"                         | throws java.time.format.DateTimeParseException |
      | "<U+FEFF><U+FFFD>2011-12-16<U+FEFF><U+FFFD>" | throws java.time.format.DateTimeParseException |
      | "2011-<U+FEFF><U+FFFD>12-16"                 | throws java.time.format.DateTimeParseException |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>2011-12-16<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | throws java.time.format.DateTimeParseException |
      | "2011-<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>12-16" | throws java.time.format.DateTimeParseException |
      | "Hello, World!"                              | throws java.time.format.DateTimeParseException |
      | "UPPER lower"                                | throws java.time.format.DateTimeParseException |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"       | throws java.time.format.DateTimeParseException |
      | "/09:@AZ[`az{"                               | throws java.time.format.DateTimeParseException |
      | "Α1Σ ΑΣ-Α"                                   | throws java.time.format.DateTimeParseException |
      | "café crème"                                 | throws java.time.format.DateTimeParseException |
      | "a<U+000D>b"                                 | throws java.time.format.DateTimeParseException |
      | "a%20b+c%C3%A9%e2%82%ac"                     | throws java.time.format.DateTimeParseException |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                | throws java.time.format.DateTimeParseException |
      | "<U+003C>U+0041> \\n \\\|"                   | throws java.time.format.DateTimeParseException |
      | "<U+FF21>"                                   | throws java.time.format.DateTimeParseException |

  @generated @rows-3c0c7566
  Scenario: The epoch, month and year ends, leap days and DST changes
    Then each row has its outcome:
      | date           | outcome                                        |
      | "1970-01-01"   | "1970-W01"                                     |
      | "1969-12-31"   | "1970-W01"                                     |
      | "2023-01-31"   | "2023-W05"                                     |
      | "2023-04-30"   | "2023-W17"                                     |
      | "2023-02-28"   | "2023-W09"                                     |
      | "2023-03-01"   | "2023-W09"                                     |
      | "2024-02-29"   | "2024-W09"                                     |
      | "2000-02-29"   | "2000-W09"                                     |
      | "1900-02-28"   | "1900-W09"                                     |
      | "2100-03-01"   | "2100-W09"                                     |
      | "1999-12-31"   | "1999-W52"                                     |
      | "2000-01-01"   | "1999-W52"                                     |
      | "2020-12-31"   | "2020-W53"                                     |
      | "2021-01-03"   | "2020-W53"                                     |
      | "2021-01-04"   | "2021-W01"                                     |
      | "2024-12-30"   | "2025-W01"                                     |
      | "2023-03-12"   | "2023-W10"                                     |
      | "2011-12-30"   | "2011-W52"                                     |
      | "1582-10-10"   | "1582-W40"                                     |
      | "1400-06-01"   | "1400-W22"                                     |
      | "0001-01-01"   | "1-W01"                                        |
      | "9999-12-31"   | "9999-W52"                                     |
      | "10000-01-01"  | throws java.time.format.DateTimeParseException |
      | "2023-02-29"   | throws java.time.format.DateTimeParseException |
      | "1900-02-29"   | throws java.time.format.DateTimeParseException |
      | "2023-04-31"   | throws java.time.format.DateTimeParseException |
      | "2023-13-01"   | throws java.time.format.DateTimeParseException |
      | "2023-00-10"   | throws java.time.format.DateTimeParseException |
      | "2023-01-00"   | throws java.time.format.DateTimeParseException |
      | "2023-1-5"     | throws java.time.format.DateTimeParseException |
      | "+10000-01-01" | "9999-W52"                                     |
      | "-0001-12-31"  | "-1-W52"                                       |

  @generated @rows-70f51623
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | date            | outcome                                        |
      | "-W0"           | throws java.time.format.DateTimeParseException |
      | "2011--W012-16" | throws java.time.format.DateTimeParseException |
      | "-W"            | throws java.time.format.DateTimeParseException |
      | "2011--W12-16"  | throws java.time.format.DateTimeParseException |
      | "2011-12-162"   | throws java.time.format.DateTimeParseException |
      | "10-12-16"      | throws java.time.format.DateTimeParseException |
      | "11-12-16"      | throws java.time.format.DateTimeParseException |

  @generated @rows-51e22f71
  Scenario: Duplicate rows
    Then each row has its outcome:
      | date         | outcome                                        |
      | "2001-11-01" | "2001-W44"                                     |
      | "2001-11-01" | "2001-W44"                                     |
      | ""           | throws java.time.format.DateTimeParseException |
      | ""           | throws java.time.format.DateTimeParseException |
      | "2001-11-01" | "2001-W44"                                     |

  @generated @rows-581df4f8
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | date         | outcome                                        |
      | null         | null                                           |
      | "2001-11-01" | "2001-W44"                                     |
      | ""           | throws java.time.format.DateTimeParseException |
      | "2011-12-16" | "2011-W50"                                     |
      | null         | null                                           |
      | "2027-12-07" | "2027-W49"                                     |
