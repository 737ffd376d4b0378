Feature: (date STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 1
    And a function of "date STRING" that returns "STRING"
    And outcomes from JDK 17.0.15 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash d4dcd8c1cfc497a8dd0db7aaf85b932b9555212c4c04b03a8f3357f0b6fc43af

  @generated @rows-6e9fb97d
  Scenario: Typical values
    Then each row has its outcome:
      | date         | outcome    |
      | "2001-11-01" | "2001-W44" |
      | "2011-12-16" | "2011-W50" |
      | "2027-12-07" | "2027-W49" |
      | "2009-11-20" | "2009-W47" |
      | "2023-12-07" | "2023-W49" |
      | "2014-02-27" | "2014-W09" |
      | "2011-12-12" | "2011-W50" |
      | "2027-10-30" | "2027-W43" |

  @generated @rows-8e53a1af
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | date | outcome |
      | null | null    |

  @generated @rows-b6b441b6
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | date | outcome                                        |
      | ""   | throws java.time.format.DateTimeParseException |
      | " "  | throws java.time.format.DateTimeParseException |

  @generated @rows-0201605a
  Scenario: Malformed input
    Then each row has its outcome:
      | date                 | outcome                                        |
      | "027-12-07"          | throws java.time.format.DateTimeParseException |
      | "2027-12-0"          | throws java.time.format.DateTimeParseException |
      | "2027-"              | throws java.time.format.DateTimeParseException |
      | "2027-x2-07"         | throws java.time.format.DateTimeParseException |
      | " 2027-12-07"        | throws java.time.format.DateTimeParseException |
      | "2027-12-07 "        | throws java.time.format.DateTimeParseException |
      | "2027-12-07<U+000A>" | throws java.time.format.DateTimeParseException |
      | "2027-12-07x"        | throws java.time.format.DateTimeParseException |
      | "2027-12-070"        | throws java.time.format.DateTimeParseException |
      | "202712-07"          | throws java.time.format.DateTimeParseException |
      | "2027--12-07"        | throws java.time.format.DateTimeParseException |
      | "2027-12-07-"        | throws java.time.format.DateTimeParseException |
      | "-12-07"             | throws java.time.format.DateTimeParseException |
      | "2027-1207"          | throws java.time.format.DateTimeParseException |
      | "2027-12--07"        | throws java.time.format.DateTimeParseException |
      | "-07"                | throws java.time.format.DateTimeParseException |
      | "2027-12-"           | throws java.time.format.DateTimeParseException |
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

  @generated @rows-2ec91f94
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | date                                | outcome                                        |
      | "2"                                 | throws java.time.format.DateTimeParseException |
      | "2027-12-0720"                      | throws java.time.format.DateTimeParseException |
      | "2027-12-07202"                     | throws java.time.format.DateTimeParseException |
      | "2027-12-072027-12-072027-12-072"   | throws java.time.format.DateTimeParseException |
      | "2027-12-072027-12-072027-12-0720"  | throws java.time.format.DateTimeParseException |
      | "2027-12-072027-12-072027-12-07202" | throws java.time.format.DateTimeParseException |
      | "2027-12-072027-12-072027-12-072027-12-072027-12-072027-12-072027" | throws java.time.format.DateTimeParseException |
      | "2027-12-072027-12-072027-12-072027-12-072027-12-072027-12-072027-" | throws java.time.format.DateTimeParseException |
      | "255-12-07"                         | throws java.time.format.DateTimeParseException |
      | "256-12-07"                         | throws java.time.format.DateTimeParseException |
      | "2147483647-12-07"                  | throws java.time.format.DateTimeParseException |
      | "2147483648-12-07"                  | throws java.time.format.DateTimeParseException |
      | "-2147483648-12-07"                 | throws java.time.format.DateTimeParseException |
      | "9223372036854775807-12-07"         | throws java.time.format.DateTimeParseException |
      | "9223372036854775808-12-07"         | throws java.time.format.DateTimeParseException |

  @generated @rows-e54f903d
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | date              | outcome                                        |
      | "0-12-07"         | throws java.time.format.DateTimeParseException |
      | "-0-12-07"        | throws java.time.format.DateTimeParseException |
      | "+7-12-07"        | throws java.time.format.DateTimeParseException |
      | "-1-12-07"        | throws java.time.format.DateTimeParseException |
      | "007-12-07"       | throws java.time.format.DateTimeParseException |
      | "--12-07"         | throws java.time.format.DateTimeParseException |
      | "NaN-12-07"       | throws java.time.format.DateTimeParseException |
      | "-Infinity-12-07" | throws java.time.format.DateTimeParseException |
      | "2.5f-12-07"      | throws java.time.format.DateTimeParseException |

  @generated @rows-b4ebcbb9
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | date                                         | outcome                                        |
      | "é2027-12-07é"                               | throws java.time.format.DateTimeParseException |
      | "2027-é12-07"                                | throws java.time.format.DateTimeParseException |
      | "é"                                          | throws java.time.format.DateTimeParseException |
      | "日2027-12-07日"                               | throws java.time.format.DateTimeParseException |
      | "2027-日12-07"                                | throws java.time.format.DateTimeParseException |
      | "日"                                          | throws java.time.format.DateTimeParseException |
      | "<U+1F980>2027-12-07<U+1F980>"               | throws java.time.format.DateTimeParseException |
      | "2027-<U+1F980>12-07"                        | throws java.time.format.DateTimeParseException |
      | "<U+1F980>"                                  | throws java.time.format.DateTimeParseException |
      | "e<U+0301>2027-12-07e<U+0301>"               | throws java.time.format.DateTimeParseException |
      | "2027-e<U+0301>12-07"                        | throws java.time.format.DateTimeParseException |
      | "ß<U+FB01>2027-12-07ß<U+FB01>"               | throws java.time.format.DateTimeParseException |
      | "2027-ß<U+FB01>12-07"                        | throws java.time.format.DateTimeParseException |
      | "İ2027-12-07İ"                               | throws java.time.format.DateTimeParseException |
      | "2027-İ12-07"                                | throws java.time.format.DateTimeParseException |
      | "<U+212A>2027-12-07<U+212A>"                 | throws java.time.format.DateTimeParseException |
      | "2027-<U+212A>12-07"                         | throws java.time.format.DateTimeParseException |
      | "ıſ2027-12-07ıſ"                             | throws java.time.format.DateTimeParseException |
      | "2027-ıſ12-07"                               | throws java.time.format.DateTimeParseException |
      | "ǆ2027-12-07ǆ"                               | throws java.time.format.DateTimeParseException |
      | "2027-ǆ12-07"                                | throws java.time.format.DateTimeParseException |
      | "<U+2C5F><U+A7CF>2027-12-07<U+2C5F><U+A7CF>" | throws java.time.format.DateTimeParseException |
      | "2027-<U+2C5F><U+A7CF>12-07"                 | throws java.time.format.DateTimeParseException |
      | "<U+0967>2027-12-07<U+0967>"                 | throws java.time.format.DateTimeParseException |
      | "<U+0967>-12-07"                             | throws java.time.format.DateTimeParseException |
      | "<U+FF11><U+FF21>2027-12-07<U+FF11><U+FF21>" | throws java.time.format.DateTimeParseException |
      | "<U+FF11><U+FF21>-12-07"                     | throws java.time.format.DateTimeParseException |
      | "<U+00A0>2027-12-07<U+00A0>"                 | throws java.time.format.DateTimeParseException |
      | "2027-<U+00A0>12-07"                         | throws java.time.format.DateTimeParseException |
      | "<U+2003>2027-12-07<U+2003>"                 | throws java.time.format.DateTimeParseException |
      | "2027-<U+2003>12-07"                         | throws java.time.format.DateTimeParseException |
      | "<U+0002>2027-12-07<U+0002>"                 | throws java.time.format.DateTimeParseException |
      | "2027-<U+0002>12-07"                         | throws java.time.format.DateTimeParseException |
      | "<U+001F>2027-12-07<U+001F>"                 | throws java.time.format.DateTimeParseException |
      | "2027-<U+001F>12-07"                         | throws java.time.format.DateTimeParseException |
      | "<U+0009><U+000B><U+000C>2027-12-07<U+0009><U+000B><U+000C>" | throws java.time.format.DateTimeParseException |
      | "2027-<U+0009><U+000B><U+000C>12-07"         | throws java.time.format.DateTimeParseException |
      | "<U+000D><U+000A>2027-12-07<U+000D><U+000A>" | throws java.time.format.DateTimeParseException |
      | "2027-<U+000D><U+000A>12-07"                 | throws java.time.format.DateTimeParseException |
      | "<U+0085><U+2028>2027-12-07<U+0085><U+2028>" | throws java.time.format.DateTimeParseException |
      | "2027-<U+0085><U+2028>12-07"                 | throws java.time.format.DateTimeParseException |
      | "<U+0000>2027-12-07<U+0000>"                 | throws java.time.format.DateTimeParseException |
      | "2027-<U+0000>12-07"                         | throws java.time.format.DateTimeParseException |
      | "<U+FEFF><U+FFFD>2027-12-07<U+FEFF><U+FFFD>" | throws java.time.format.DateTimeParseException |
      | "2027-<U+FEFF><U+FFFD>12-07"                 | throws java.time.format.DateTimeParseException |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>2027-12-07<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | throws java.time.format.DateTimeParseException |
      | "2027-<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>12-07" | throws java.time.format.DateTimeParseException |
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

  @generated @rows-ec713cb4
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
      | "0000-01-01"   | "-1-W52"                                       |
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

  @generated @rows-bd14fa53
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | date            | outcome                                        |
      | "-W0"           | throws java.time.format.DateTimeParseException |
      | "2027--W012-07" | throws java.time.format.DateTimeParseException |
      | "-W"            | throws java.time.format.DateTimeParseException |
      | "2027--W12-07"  | throws java.time.format.DateTimeParseException |
      | "2027-12-072"   | throws java.time.format.DateTimeParseException |
      | "10-12-07"      | throws java.time.format.DateTimeParseException |
      | "11-12-07"      | throws java.time.format.DateTimeParseException |

  @generated @rows-de707583
  Scenario: Duplicate rows
    Then each row has its outcome:
      | date         | outcome                                        |
      | "2001-11-01" | "2001-W44"                                     |
      | "2001-11-01" | "2001-W44"                                     |
      | "2011-12-16" | "2011-W50"                                     |
      | "2011-12-16" | "2011-W50"                                     |
      | ""           | throws java.time.format.DateTimeParseException |
      | ""           | throws java.time.format.DateTimeParseException |
      | "2001-11-01" | "2001-W44"                                     |

  @generated @rows-838b3155
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | date         | outcome                                        |
      | null         | null                                           |
      | "2001-11-01" | "2001-W44"                                     |
      | ""           | throws java.time.format.DateTimeParseException |
      | "2011-12-16" | "2011-W50"                                     |
      | null         | null                                           |
      | "2027-12-07" | "2027-W49"                                     |
      | ""           | throws java.time.format.DateTimeParseException |
      | "2009-11-20" | "2009-W47"                                     |
      | null         | null                                           |
      | "2023-12-07" | "2023-W49"                                     |
