Feature: (ip STRING) -> BIGINT
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 1
    And a function of "ip STRING" that returns "BIGINT"
    And outcomes from JDK 17.0.15 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 500e3e0052ef7b863cde8123c7bcfd2ff50e711514d1f2e48c5bd9396822e6ff

  @generated @rows-dbfdcf85
  Scenario: Typical values
    Then each row has its outcome:
      | ip                | outcome    |
      | "2.210.7.119"     | 47318903   |
      | "160.197.170.243" | 2697308915 |
      | "213.200.193.231" | 3586703847 |
      | "136.102.241.1"   | 2288447745 |
      | "212.246.241.104" | 3572953448 |
      | "193.188.151.65"  | 3250362177 |
      | "9.189.179.3"     | 163427075  |
      | "14.4.247.217"    | 235206617  |

  @generated @rows-8e53a1af
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | ip   | outcome |
      | null | null    |

  @generated @rows-b6b441b6
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | ip  | outcome                                   |
      | ""  | throws java.lang.IllegalArgumentException |
      | " " | throws java.lang.IllegalArgumentException |

  @generated @rows-f16f9672
  Scenario: Malformed input
    Then each row has its outcome:
      | ip                     | outcome                                   |
      | "4.4.247.217"          | 67434457                                  |
      | "14.4.247.21"          | 235206421                                 |
      | "14.4.2"               | throws java.lang.IllegalArgumentException |
      | "14.4.2x7.217"         | throws java.lang.NumberFormatException    |
      | " 14.4.247.217"        | throws java.lang.NumberFormatException    |
      | "14.4.247.217 "        | throws java.lang.NumberFormatException    |
      | "14.4.247.217<U+000A>" | throws java.lang.NumberFormatException    |
      | "14.4.247.217x"        | throws java.lang.NumberFormatException    |
      | "14.4.247.2170"        | throws java.lang.IllegalArgumentException |
      | "144.247.217"          | throws java.lang.IllegalArgumentException |
      | "14..4.247.217"        | throws java.lang.IllegalArgumentException |
      | "14.4.247.217."        | 235206617                                 |
      | ".4.247.217"           | throws java.lang.NumberFormatException    |
      | "14."                  | throws java.lang.IllegalArgumentException |
      | "14.4.247217"          | throws java.lang.IllegalArgumentException |
      | "14.4.247..217"        | throws java.lang.IllegalArgumentException |
      | ".217"                 | throws java.lang.IllegalArgumentException |
      | "14.4.247."            | throws java.lang.IllegalArgumentException |
      | "null"                 | throws java.lang.IllegalArgumentException |
      | "?"                    | throws java.lang.IllegalArgumentException |
      | "%"                    | throws java.lang.IllegalArgumentException |
      | "%G1"                  | throws java.lang.IllegalArgumentException |
      | "%-1"                  | throws java.lang.IllegalArgumentException |
      | "a,,b,,"               | throws java.lang.IllegalArgumentException |
      | ";"                    | throws java.lang.IllegalArgumentException |
      | "1.2.3"                | throws java.lang.IllegalArgumentException |
      | "{""a"":"              | throws java.lang.IllegalArgumentException |
      | "@"                    | throws java.lang.IllegalArgumentException |

  @generated @rows-c7bde48d
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | ip                                  | outcome                                   |
      | "1"                                 | throws java.lang.IllegalArgumentException |
      | "14.4.247.2171"                     | throws java.lang.IllegalArgumentException |
      | "14.4.247.21714.4.247.21714.4.24"   | throws java.lang.IllegalArgumentException |
      | "14.4.247.21714.4.247.21714.4.247"  | throws java.lang.IllegalArgumentException |
      | "14.4.247.21714.4.247.21714.4.247." | throws java.lang.IllegalArgumentException |
      | "14.4.247.21714.4.247.21714.4.247.21714.4.247.21714.4.247.21714.4" | throws java.lang.IllegalArgumentException |
      | "14.4.247.21714.4.247.21714.4.247.21714.4.247.21714.4.247.21714.4." | throws java.lang.IllegalArgumentException |
      | "255.4.247.217"                     | 4278515673                                |
      | "256.4.247.217"                     | throws java.lang.IllegalArgumentException |
      | "2147483647.4.247.217"              | throws java.lang.IllegalArgumentException |
      | "2147483648.4.247.217"              | throws java.lang.NumberFormatException    |
      | "-2147483648.4.247.217"             | throws java.lang.IllegalArgumentException |
      | "9223372036854775807.4.247.217"     | throws java.lang.NumberFormatException    |
      | "9223372036854775808.4.247.217"     | throws java.lang.NumberFormatException    |

  @generated @rows-19cac6a1
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | ip                    | outcome                                   |
      | "0.4.247.217"         | 325593                                    |
      | "-0.4.247.217"        | 325593                                    |
      | "+7.4.247.217"        | 117766105                                 |
      | "-1.4.247.217"        | throws java.lang.IllegalArgumentException |
      | "007.4.247.217"       | 117766105                                 |
      | "-.4.247.217"         | throws java.lang.NumberFormatException    |
      | "NaN.4.247.217"       | throws java.lang.NumberFormatException    |
      | "-Infinity.4.247.217" | throws java.lang.NumberFormatException    |
      | "2.5f.4.247.217"      | throws java.lang.IllegalArgumentException |

  @generated @rows-98b3b49d
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | ip                                             | outcome                                   |
      | "é14.4.247.217é"                               | throws java.lang.NumberFormatException    |
      | "14.4.2é47.217"                                | throws java.lang.NumberFormatException    |
      | "é"                                            | throws java.lang.IllegalArgumentException |
      | "日14.4.247.217日"                               | throws java.lang.NumberFormatException    |
      | "14.4.2日47.217"                                | throws java.lang.NumberFormatException    |
      | "日"                                            | throws java.lang.IllegalArgumentException |
      | "<U+1F980>14.4.247.217<U+1F980>"               | throws java.lang.NumberFormatException    |
      | "14.4.2<U+1F980>47.217"                        | throws java.lang.NumberFormatException    |
      | "<U+1F980>"                                    | throws java.lang.IllegalArgumentException |
      | "e<U+0301>14.4.247.217e<U+0301>"               | throws java.lang.NumberFormatException    |
      | "14.4.2e<U+0301>47.217"                        | throws java.lang.NumberFormatException    |
      | "ß<U+FB01>14.4.247.217ß<U+FB01>"               | throws java.lang.NumberFormatException    |
      | "14.4.2ß<U+FB01>47.217"                        | throws java.lang.NumberFormatException    |
      | "İ14.4.247.217İ"                               | throws java.lang.NumberFormatException    |
      | "14.4.2İ47.217"                                | throws java.lang.NumberFormatException    |
      | "<U+212A>14.4.247.217<U+212A>"                 | throws java.lang.NumberFormatException    |
      | "14.4.2<U+212A>47.217"                         | throws java.lang.NumberFormatException    |
      | "ıſ14.4.247.217ıſ"                             | throws java.lang.NumberFormatException    |
      | "14.4.2ıſ47.217"                               | throws java.lang.NumberFormatException    |
      | "ǆ14.4.247.217ǆ"                               | throws java.lang.NumberFormatException    |
      | "14.4.2ǆ47.217"                                | throws java.lang.NumberFormatException    |
      | "<U+2C5F><U+A7CF>14.4.247.217<U+2C5F><U+A7CF>" | throws java.lang.NumberFormatException    |
      | "14.4.2<U+2C5F><U+A7CF>47.217"                 | throws java.lang.NumberFormatException    |
      | "<U+0967>14.4.247.217<U+0967>"                 | throws java.lang.IllegalArgumentException |
      | "<U+0967>.4.247.217"                           | 17102809                                  |
      | "<U+FF11><U+FF21>14.4.247.217<U+FF11><U+FF21>" | throws java.lang.NumberFormatException    |
      | "<U+FF11><U+FF21>.4.247.217"                   | throws java.lang.NumberFormatException    |
      | "<U+00A0>14.4.247.217<U+00A0>"                 | throws java.lang.NumberFormatException    |
      | "14.4.2<U+00A0>47.217"                         | throws java.lang.NumberFormatException    |
      | "<U+2003>14.4.247.217<U+2003>"                 | throws java.lang.NumberFormatException    |
      | "14.4.2<U+2003>47.217"                         | throws java.lang.NumberFormatException    |
      | "<U+0002>14.4.247.217<U+0002>"                 | throws java.lang.NumberFormatException    |
      | "14.4.2<U+0002>47.217"                         | throws java.lang.NumberFormatException    |
      | "<U+001F>14.4.247.217<U+001F>"                 | throws java.lang.NumberFormatException    |
      | "14.4.2<U+001F>47.217"                         | throws java.lang.NumberFormatException    |
      | "<U+0009><U+000B><U+000C>14.4.247.217<U+0009><U+000B><U+000C>" | throws java.lang.NumberFormatException    |
      | "14.4.2<U+0009><U+000B><U+000C>47.217"         | throws java.lang.NumberFormatException    |
      | "<U+000D><U+000A>14.4.247.217<U+000D><U+000A>" | throws java.lang.NumberFormatException    |
      | "14.4.2<U+000D><U+000A>47.217"                 | throws java.lang.NumberFormatException    |
      | "<U+0085><U+2028>14.4.247.217<U+0085><U+2028>" | throws java.lang.NumberFormatException    |
      | "14.4.2<U+0085><U+2028>47.217"                 | throws java.lang.NumberFormatException    |
      | "<U+0000>14.4.247.217<U+0000>"                 | throws java.lang.NumberFormatException    |
      | "14.4.2<U+0000>47.217"                         | throws java.lang.NumberFormatException    |
      | "<U+FEFF><U+FFFD>14.4.247.217<U+FEFF><U+FFFD>" | throws java.lang.NumberFormatException    |
      | "14.4.2<U+FEFF><U+FFFD>47.217"                 | throws java.lang.NumberFormatException    |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>14.4.247.217<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | throws java.lang.NumberFormatException    |
      | "14.4.2<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>47.217" | throws java.lang.NumberFormatException    |
      | "Hello, World!"                                | throws java.lang.IllegalArgumentException |
      | "UPPER lower"                                  | throws java.lang.IllegalArgumentException |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"         | throws java.lang.IllegalArgumentException |
      | "/09:@AZ[`az{"                                 | throws java.lang.IllegalArgumentException |
      | "Α1Σ ΑΣ-Α"                                     | throws java.lang.IllegalArgumentException |
      | "café crème"                                   | throws java.lang.IllegalArgumentException |
      | "a<U+000D>b"                                   | throws java.lang.IllegalArgumentException |
      | "a%20b+c%C3%A9%e2%82%ac"                       | throws java.lang.IllegalArgumentException |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                  | throws java.lang.IllegalArgumentException |
      | "<U+003C>U+0041> \\n \\\|"                     | throws java.lang.IllegalArgumentException |

  @generated @rows-a15ed84f
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | ip                                  | outcome                                   |
      | "\\."                               | throws java.lang.IllegalArgumentException |
      | "14.4.2\\.47.217"                   | throws java.lang.IllegalArgumentException |
      | "not an IPv4 address: "             | throws java.lang.IllegalArgumentException |
      | "14.4.2not an IPv4 address: 47.217" | throws java.lang.NumberFormatException    |
      | "14.4"                              | throws java.lang.IllegalArgumentException |
      | "14.4."                             | throws java.lang.IllegalArgumentException |
      | "14.4.24"                           | throws java.lang.IllegalArgumentException |
      | "14.4.247"                          | throws java.lang.IllegalArgumentException |
      | "5.4.247.217"                       | 84211673                                  |
      | "8.4.247.217"                       | 134543321                                 |
      | "9.4.247.217"                       | 151320537                                 |

  @generated @rows-1ea77da0
  Scenario: Duplicate rows
    Then each row has its outcome:
      | ip                | outcome                                |
      | "2.210.7.119"     | 47318903                               |
      | "2.210.7.119"     | 47318903                               |
      | "160.197.170.243" | 2697308915                             |
      | "160.197.170.243" | 2697308915                             |
      | "14.4.2x7.217"    | throws java.lang.NumberFormatException |
      | "14.4.2x7.217"    | throws java.lang.NumberFormatException |
      | "2.210.7.119"     | 47318903                               |

  @generated @rows-aed79f85
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | ip                | outcome                                   |
      | null              | null                                      |
      | "2.210.7.119"     | 47318903                                  |
      | ""                | throws java.lang.IllegalArgumentException |
      | "160.197.170.243" | 2697308915                                |
      | "14.4.2x7.217"    | throws java.lang.NumberFormatException    |
      | "213.200.193.231" | 3586703847                                |
      | null              | null                                      |
      | "136.102.241.1"   | 2288447745                                |
      | ""                | throws java.lang.IllegalArgumentException |
      | "212.246.241.104" | 3572953448                                |
