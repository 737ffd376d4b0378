Feature: (phone STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "phone STRING" that returns "STRING"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 378fe0ce7e9cdf28b09bc9dd804475f03dc2be210be3f49db014baa2423cb3bd

  @generated @rows-08eefd43
  Scenario: Typical values
    Then each row has its outcome:
      | phone            | outcome          |
      | "363 047-1993"   | "(363) 047-1993" |
      | "1-757 793 9738" | "(757) 793-9738" |
      | "938.164 6402"   | "(938) 164-6402" |
      | "3415952796"     | "(341) 595-2796" |
      | "+15512865109"   | "(551) 286-5109" |
      | "(895) 911-3710" | "(895) 911-3710" |

  @generated @rows-88d36a8e
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | phone         | outcome          | why                           |
      | "0000000000"  | "(000) 000-0000" | PhoneFormat.java:5: a branch  |
      | null          | null             | PhoneFormat.java:12: a branch |
      | "00000000000" | null             | PhoneFormat.java:15: a branch |
      | "10000000000" | "(000) 000-0000" | PhoneFormat.java:15: a branch |

  @generated @rows-4eeb2446
  Scenario: Boundaries of its comparisons
    Then each row has its outcome:
      | phone          | outcome | why                                        |
      | "000000000000" | null    | PhoneFormat.java:15: just above a boundary |
      | "000000000"    | null    | PhoneFormat.java:18: just below a boundary |

  @generated @rows-bbe94bfc
  Scenario: Where Java differs from native code
    Then each row has its outcome:
      | phone                | outcome          | why                                              |
      | "0000000000<U+0967>" | "(000) 000-0000" | PhoneFormat.java:14: a regex's classes are ASCII |

  @generated @rows-b6b441b6
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | phone | outcome |
      | ""    | null    |
      | " "   | null    |

  @generated @rows-4bce0681
  Scenario: Malformed input
    Then each row has its outcome:
      | phone                  | outcome          |
      | "15512865109"          | "(551) 286-5109" |
      | "+1551286510"          | "(155) 128-6510" |
      | "+15512"               | null             |
      | "+15512x65109"         | "(155) 126-5109" |
      | " +15512865109"        | "(551) 286-5109" |
      | "+15512865109 "        | "(551) 286-5109" |
      | "+15512865109<U+000A>" | "(551) 286-5109" |
      | "+15512865109x"        | "(551) 286-5109" |
      | "+155128651090"        | null             |
      | "++15512865109"        | "(551) 286-5109" |
      | "+15512865109+"        | "(551) 286-5109" |
      | "+"                    | null             |
      | "null"                 | null             |
      | "?"                    | null             |
      | "%"                    | null             |
      | "%G1"                  | null             |
      | "%-1"                  | null             |
      | "a,,b,,"               | null             |
      | ";"                    | null             |
      | "1.2.3"                | null             |
      | "{""a"":"              | null             |
      | "@"                    | null             |

  @generated @rows-e87c7302
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | phone                               | outcome          |
      | "+15512865109+15512865109+155128"   | null             |
      | "+15512865109+15512865109+1551286"  | null             |
      | "+15512865109+15512865109+15512865" | null             |
      | "+15512865109+15512865109+15512865109+15512865109+15512865109+155" | null             |
      | "+15512865109+15512865109+15512865109+15512865109+15512865109+1551" | null             |
      | "+255"                              | null             |
      | "+256"                              | null             |
      | "+2147483647"                       | "(214) 748-3647" |
      | "+2147483648"                       | "(214) 748-3648" |
      | "+-2147483648"                      | "(214) 748-3648" |
      | "+9223372036854775807"              | null             |
      | "+9223372036854775808"              | null             |

  @generated @rows-afc11327
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | phone        | outcome |
      | "+0"         | null    |
      | "+-0"        | null    |
      | "++7"        | null    |
      | "+-1"        | null    |
      | "+007"       | null    |
      | "+-"         | null    |
      | "+NaN"       | null    |
      | "+-Infinity" | null    |
      | "+2.5f"      | null    |

  @generated @rows-6eab1788
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | phone                                          | outcome          |
      | "é+15512865109é"                               | "(551) 286-5109" |
      | "+15512é865109"                                | "(551) 286-5109" |
      | "é"                                            | null             |
      | "日+15512865109日"                               | "(551) 286-5109" |
      | "+15512日865109"                                | "(551) 286-5109" |
      | "日"                                            | null             |
      | "<U+1F980>+15512865109<U+1F980>"               | "(551) 286-5109" |
      | "+15512<U+1F980>865109"                        | "(551) 286-5109" |
      | "<U+1F980>"                                    | null             |
      | "e<U+0301>+15512865109e<U+0301>"               | "(551) 286-5109" |
      | "+15512e<U+0301>865109"                        | "(551) 286-5109" |
      | "ß<U+FB01>+15512865109ß<U+FB01>"               | "(551) 286-5109" |
      | "+15512ß<U+FB01>865109"                        | "(551) 286-5109" |
      | "İ+15512865109İ"                               | "(551) 286-5109" |
      | "+15512İ865109"                                | "(551) 286-5109" |
      | "<U+212A>+15512865109<U+212A>"                 | "(551) 286-5109" |
      | "+15512<U+212A>865109"                         | "(551) 286-5109" |
      | "ıſ+15512865109ıſ"                             | "(551) 286-5109" |
      | "+15512ıſ865109"                               | "(551) 286-5109" |
      | "ǆ+15512865109ǆ"                               | "(551) 286-5109" |
      | "+15512ǆ865109"                                | "(551) 286-5109" |
      | "<U+2C5F><U+A7CF>+15512865109<U+2C5F><U+A7CF>" | "(551) 286-5109" |
      | "+15512<U+2C5F><U+A7CF>865109"                 | "(551) 286-5109" |
      | "<U+0967>+15512865109<U+0967>"                 | "(551) 286-5109" |
      | "+<U+0967>"                                    | null             |
      | "<U+FF11><U+FF21>+15512865109<U+FF11><U+FF21>" | "(551) 286-5109" |
      | "+<U+FF11><U+FF21>"                            | null             |
      | "<U+00A0>+15512865109<U+00A0>"                 | "(551) 286-5109" |
      | "+15512<U+00A0>865109"                         | "(551) 286-5109" |
      | "<U+2003>+15512865109<U+2003>"                 | "(551) 286-5109" |
      | "+15512<U+2003>865109"                         | "(551) 286-5109" |
      | "<U+0002>+15512865109<U+0002>"                 | "(551) 286-5109" |
      | "+15512<U+0002>865109"                         | "(551) 286-5109" |
      | "<U+001F>+15512865109<U+001F>"                 | "(551) 286-5109" |
      | "+15512<U+001F>865109"                         | "(551) 286-5109" |
      | "<U+0009><U+000B><U+000C>+15512865109<U+0009><U+000B><U+000C>" | "(551) 286-5109" |
      | "+15512<U+0009><U+000B><U+000C>865109"         | "(551) 286-5109" |
      | "<U+000D><U+000A>+15512865109<U+000D><U+000A>" | "(551) 286-5109" |
      | "+15512<U+000D><U+000A>865109"                 | "(551) 286-5109" |
      | "<U+0085><U+2028>+15512865109<U+0085><U+2028>" | "(551) 286-5109" |
      | "+15512<U+0085><U+2028>865109"                 | "(551) 286-5109" |
      | "<U+0000>+15512865109<U+0000>"                 | "(551) 286-5109" |
      | "+15512<U+0000>865109"                         | "(551) 286-5109" |
      | "<U+FEFF><U+FFFD>+15512865109<U+FEFF><U+FFFD>" | "(551) 286-5109" |
      | "+15512<U+FEFF><U+FFFD>865109"                 | "(551) 286-5109" |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>+15512865109<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "(551) 286-5109" |
      | "+15512<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>865109" | "(551) 286-5109" |
      | "Hello, World!"                                | null             |
      | "UPPER lower"                                  | null             |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"         | null             |
      | "/09:@AZ[`az{"                                 | null             |
      | "Α1Σ ΑΣ-Α"                                     | null             |
      | "café crème"                                   | null             |
      | "a<U+000D>b"                                   | null             |
      | "a%20b+c%C3%A9%e2%82%ac"                       | null             |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                  | "(081) 080-0998" |
      | "<U+003C>U+0041> \\n \\\|"                     | null             |
      | "<U+FF21>"                                     | null             |

  @generated @rows-fdf5aad0
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | phone              | outcome          |
      | "1"                | null             |
      | "+155121865109"    | null             |
      | "("                | null             |
      | "+15512(865109"    | "(551) 286-5109" |
      | ") "               | null             |
      | "+15512) 865109"   | "(551) 286-5109" |
      | "-"                | null             |
      | "+15512-865109"    | "(551) 286-5109" |
      | "\\D+"             | null             |
      | "+15512\\D+865109" | "(551) 286-5109" |
      | "+155128651"       | null             |
      | "+15512865"        | null             |
      | "+1"               | null             |
      | "+15"              | null             |
      | "+155"             | null             |
      | "+1551"            | null             |
      | "+155128"          | null             |
      | "+11"              | null             |
      | "+12"              | null             |
      | "+10"              | null             |
      | "+3"               | null             |
      | "+4"               | null             |
      | "+6"               | null             |
      | "+7"               | null             |

  @generated @rows-cce885e8
  Scenario: Duplicate rows
    Then each row has its outcome:
      | phone          | outcome          |
      | "363 047-1993" | "(363) 047-1993" |
      | "363 047-1993" | "(363) 047-1993" |
      | "604-9493"     | null             |
      | "604-9493"     | null             |
      | "363 047-1993" | "(363) 047-1993" |

  @generated @rows-c89e766d
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | phone            | outcome          |
      | "604-9493"       | null             |
      | "363 047-1993"   | "(363) 047-1993" |
      | "604-9493"       | null             |
      | "1-757 793 9738" | "(757) 793-9738" |
      | "604-9493"       | null             |
      | "938.164 6402"   | "(938) 164-6402" |
