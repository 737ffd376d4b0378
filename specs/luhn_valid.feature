Feature: (card STRING) -> BOOLEAN
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "card STRING" that returns "BOOLEAN"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 69b0902aff89f8f394da22e8aad1676aa60ef1fd0a416db0e695b38977a703ff

  @generated @rows-a0af7b6c
  Scenario: Typical values
    Then each row has its outcome:
      | card                  | outcome |
      | "4163004741993606"    | false   |
      | "5407 9329 7380 0393" | false   |
      | "4643 6402 8812 4159" | false   |
      | "5567916049493588"    | false   |
      | "4286 5109 1589 5791" | false   |
      | "5105423479772739"    | false   |

  @generated @rows-b627b541
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | card           | outcome | why                         |
      | null           | null    | LuhnValid.java:17: a branch |
      | ""             | false   | LuhnValid.java:19: a branch |
      | "006000000000" | false   | LuhnValid.java:20: a branch |
      | "872401364312" | true    | LuhnValid.java:20: a branch |

  @generated @rows-8986b73d
  Scenario: Boundaries of its comparisons
    Then each row has its outcome:
      | card           | outcome | why                              |
      | "500000000000" | false   | LuhnValid.java:30: at a boundary |

  @generated @rows-10df4dc1
  Scenario: Where Java differs from native code
    Then each row has its outcome:
      | card                     | outcome | why                                            |
      | "34728701<U+096B>206508" | false   | LuhnValid.java:20: a regex's classes are ASCII |

  @generated @rows-cd0e26d8
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | card | outcome |
      | " "  | false   |

  @generated @rows-dbc8f383
  Scenario: Malformed input
    Then each row has its outcome:
      | card                       | outcome |
      | "105423479772739"          | false   |
      | "510542347977273"          | false   |
      | "51054234"                 | false   |
      | "51054234x9772739"         | false   |
      | " 5105423479772739"        | false   |
      | "5105423479772739 "        | false   |
      | "5105423479772739<U+000A>" | false   |
      | "5105423479772739x"        | false   |
      | "51054234797727390"        | false   |
      | "null"                     | false   |
      | "?"                        | false   |
      | "%"                        | false   |
      | "%G1"                      | false   |
      | "%-1"                      | false   |
      | "a,,b,,"                   | false   |
      | ";"                        | false   |
      | "1.2.3"                    | false   |
      | "{""a"":"                  | false   |
      | "@"                        | false   |

  @generated @rows-e79af1cb
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | card                                | outcome |
      | "5"                                 | false   |
      | "510542347977"                      | false   |
      | "5105423479772"                     | false   |
      | "5105423479772739510542347977273"   | false   |
      | "51054234797727395105423479772739"  | false   |
      | "510542347977273951054234797727395" | false   |
      | "5105423479772739510542347977273951054234797727395105423479772739" | false   |
      | "51054234797727395105423479772739510542347977273951054234797727395" | false   |
      | "255"                               | false   |
      | "256"                               | false   |
      | "2147483647"                        | false   |
      | "2147483648"                        | false   |
      | "-2147483648"                       | false   |
      | "9223372036854775807"               | false   |
      | "9223372036854775808"               | false   |

  @generated @rows-67dfbf29
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | card        | outcome |
      | "0"         | false   |
      | "-0"        | false   |
      | "+7"        | false   |
      | "-1"        | false   |
      | "007"       | false   |
      | "-"         | false   |
      | "NaN"       | false   |
      | "-Infinity" | false   |
      | "2.5f"      | false   |

  @generated @rows-cbb8a88b
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | card                                               | outcome |
      | "é5105423479772739é"                               | false   |
      | "51054234é79772739"                                | false   |
      | "é"                                                | false   |
      | "日5105423479772739日"                               | false   |
      | "51054234日79772739"                                | false   |
      | "日"                                                | false   |
      | "<U+1F980>5105423479772739<U+1F980>"               | false   |
      | "51054234<U+1F980>79772739"                        | false   |
      | "<U+1F980>"                                        | false   |
      | "e<U+0301>5105423479772739e<U+0301>"               | false   |
      | "51054234e<U+0301>79772739"                        | false   |
      | "ß<U+FB01>5105423479772739ß<U+FB01>"               | false   |
      | "51054234ß<U+FB01>79772739"                        | false   |
      | "İ5105423479772739İ"                               | false   |
      | "51054234İ79772739"                                | false   |
      | "<U+212A>5105423479772739<U+212A>"                 | false   |
      | "51054234<U+212A>79772739"                         | false   |
      | "ıſ5105423479772739ıſ"                             | false   |
      | "51054234ıſ79772739"                               | false   |
      | "ǆ5105423479772739ǆ"                               | false   |
      | "51054234ǆ79772739"                                | false   |
      | "<U+2C5F><U+A7CF>5105423479772739<U+2C5F><U+A7CF>" | false   |
      | "51054234<U+2C5F><U+A7CF>79772739"                 | false   |
      | "<U+0967>5105423479772739<U+0967>"                 | false   |
      | "<U+0967>"                                         | false   |
      | "<U+FF11><U+FF21>5105423479772739<U+FF11><U+FF21>" | false   |
      | "<U+FF11><U+FF21>"                                 | false   |
      | "<U+00A0>5105423479772739<U+00A0>"                 | false   |
      | "51054234<U+00A0>79772739"                         | false   |
      | "<U+2003>5105423479772739<U+2003>"                 | false   |
      | "51054234<U+2003>79772739"                         | false   |
      | "<U+0002>5105423479772739<U+0002>"                 | false   |
      | "51054234<U+0002>79772739"                         | false   |
      | "<U+001F>5105423479772739<U+001F>"                 | false   |
      | "51054234<U+001F>79772739"                         | false   |
      | "<U+0009><U+000B><U+000C>5105423479772739<U+0009><U+000B><U+000C>" | false   |
      | "51054234<U+0009><U+000B><U+000C>79772739"         | false   |
      | "<U+000D><U+000A>5105423479772739<U+000D><U+000A>" | false   |
      | "51054234<U+000D><U+000A>79772739"                 | false   |
      | "<U+0085><U+2028>5105423479772739<U+0085><U+2028>" | false   |
      | "51054234<U+0085><U+2028>79772739"                 | false   |
      | "<U+0000>5105423479772739<U+0000>"                 | false   |
      | "51054234<U+0000>79772739"                         | false   |
      | "<U+FEFF><U+FFFD>5105423479772739<U+FEFF><U+FFFD>" | false   |
      | "51054234<U+FEFF><U+FFFD>79772739"                 | false   |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>5105423479772739<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | false   |
      | "51054234<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>79772739" | false   |
      | "Hello, World!"                                    | false   |
      | "UPPER lower"                                      | false   |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"             | false   |
      | "/09:@AZ[`az{"                                     | false   |
      | "Α1Σ ΑΣ-Α"                                         | false   |
      | "café crème"                                       | false   |
      | "a<U+000D>b"                                       | false   |
      | "a%20b+c%C3%A9%e2%82%ac"                           | false   |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                      | false   |
      | "<U+003C>U+0041> \\n \\\|"                         | false   |
      | "<U+FF21>"                                         | false   |

  @generated @rows-1428cb83
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | card                                                | outcome |
      | "[ -]"                                              | false   |
      | "51054234[ -]79772739"                              | false   |
      | "\\d{12,19}"                                        | false   |
      | "51054234\\d{12,19}79772739"                        | false   |
      | "510542347"                                         | false   |
      | "5105423479"                                        | false   |
      | "51054234797"                                       | false   |
      | "51054234797727395105423479772739510542347977273"   | false   |
      | "510542347977273951054234797727395105423479772739"  | false   |
      | "5105423479772739510542347977273951054234797727395" | false   |
      | "5105"                                              | false   |
      | "51054"                                             | false   |
      | "510542"                                            | false   |
      | "51"                                                | false   |
      | "510"                                               | false   |
      | "10"                                                | false   |
      | "11"                                                | false   |
      | "48"                                                | false   |
      | "49"                                                | false   |
      | "6"                                                 | false   |
      | "2"                                                 | false   |
      | "3"                                                 | false   |
      | "9"                                                 | false   |

  @generated @rows-f2b6dc32
  Scenario: Duplicate rows
    Then each row has its outcome:
      | card               | outcome |
      | "4163004741993606" | false   |
      | "4163004741993606" | false   |
      | null               | null    |
      | null               | null    |
      | "4163004741993606" | false   |

  @generated @rows-59a992e2
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | card                  | outcome |
      | null                  | null    |
      | "4163004741993606"    | false   |
      | null                  | null    |
      | "5407 9329 7380 0393" | false   |
      | null                  | null    |
      | "4643 6402 8812 4159" | false   |
