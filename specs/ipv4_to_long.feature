Feature: (ip STRING) -> BIGINT
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "ip STRING" that returns "BIGINT"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 500e3e0052ef7b863cde8123c7bcfd2ff50e711514d1f2e48c5bd9396822e6ff

  @generated @rows-00fec6c0
  Scenario: Typical values
    Then each row has its outcome:
      | ip                | outcome    |
      | "2.210.7.119"     | 47318903   |
      | "160.197.170.243" | 2697308915 |
      | "213.200.193.231" | 3586703847 |
      | "136.102.241.1"   | 2288447745 |
      | "212.246.241.104" | 3572953448 |
      | "193.188.151.65"  | 3250362177 |

  @generated @rows-3a1712b4
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | ip        | outcome                                   | why                          |
      | "0.0.0.0" | 0                                         | Ipv4ToLong.java:4: a branch  |
      | null      | null                                      | Ipv4ToLong.java:10: a branch |
      | ""        | throws java.lang.IllegalArgumentException | Ipv4ToLong.java:13: a branch |
      | "-1...0"  | throws java.lang.IllegalArgumentException | Ipv4ToLong.java:19: a branch |
      | "256...0" | throws java.lang.IllegalArgumentException | Ipv4ToLong.java:19: a branch |
      | "...0"    | throws java.lang.NumberFormatException    | throws NumberFormatException |

  @generated @rows-f83b1791
  Scenario: Boundaries of its comparisons
    Then each row has its outcome:
      | ip          | outcome                                   | why                                       |
      | "..0"       | throws java.lang.IllegalArgumentException | Ipv4ToLong.java:13: just below a boundary |
      | "....0"     | throws java.lang.IllegalArgumentException | Ipv4ToLong.java:13: just above a boundary |
      | "255.0.0.1" | 4278190081                                | Ipv4ToLong.java:19: at a boundary         |
      | "0.0.254.0" | 65024                                     | Ipv4ToLong.java:19: just below a boundary |

  @generated @rows-7901c951
  Scenario: Where Java differs from native code
    Then each row has its outcome:
      | ip               | outcome                                   | why                                                    |
      | "...."           | throws java.lang.IllegalArgumentException | Ipv4ToLong.java:12: split drops all empty parts at the end |
      | "0.0.0.0."       | 0                                         | Ipv4ToLong.java:12: split drops empty parts at the end |
      | "<U+0967>.0.0.0" | 16777216                                  | Ipv4ToLong.java:18: digits go beyond ASCII             |
      | "+0.0.0.0"       | 0                                         | Ipv4ToLong.java:18: a number may start with +          |
      | "2147483648...0" | throws java.lang.NumberFormatException    | Ipv4ToLong.java:18: a number that does not fit is refused |

  @generated @rows-cd0e26d8
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | ip  | outcome                                   |
      | " " | throws java.lang.IllegalArgumentException |

  @generated @rows-20e5900c
  Scenario: Malformed input
    Then each row has its outcome:
      | ip                      | outcome                                   |
      | "36.102.241.1"          | 610726145                                 |
      | "136.102.241."          | throws java.lang.IllegalArgumentException |
      | "136.10"                | throws java.lang.IllegalArgumentException |
      | "136.10x.241.1"         | throws java.lang.NumberFormatException    |
      | " 136.102.241.1"        | throws java.lang.NumberFormatException    |
      | "136.102.241.1 "        | throws java.lang.NumberFormatException    |
      | "136.102.241.1<U+000A>" | throws java.lang.NumberFormatException    |
      | "136.102.241.1x"        | throws java.lang.NumberFormatException    |
      | "136.102.241.10"        | 2288447754                                |
      | "136102.241.1"          | throws java.lang.IllegalArgumentException |
      | "136..102.241.1"        | throws java.lang.IllegalArgumentException |
      | "136.102.241.1."        | 2288447745                                |
      | ".102.241.1"            | throws java.lang.NumberFormatException    |
      | "136."                  | throws java.lang.IllegalArgumentException |
      | "136.102.2411"          | throws java.lang.IllegalArgumentException |
      | "136.102.241..1"        | throws java.lang.IllegalArgumentException |
      | ".1"                    | throws java.lang.IllegalArgumentException |
      | "null"                  | throws java.lang.IllegalArgumentException |
      | "?"                     | throws java.lang.IllegalArgumentException |
      | "%"                     | throws java.lang.IllegalArgumentException |
      | "%G1"                   | throws java.lang.IllegalArgumentException |
      | "%-1"                   | throws java.lang.IllegalArgumentException |
      | "a,,b,,"                | throws java.lang.IllegalArgumentException |
      | ";"                     | throws java.lang.IllegalArgumentException |
      | "1.2.3"                 | throws java.lang.IllegalArgumentException |
      | "{""a"":"               | throws java.lang.IllegalArgumentException |
      | "@"                     | throws java.lang.IllegalArgumentException |

  @generated @rows-333ea01f
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | ip                                  | outcome                                   |
      | "1"                                 | throws java.lang.IllegalArgumentException |
      | "136.102.241.1136.102.241.1136.1"   | throws java.lang.IllegalArgumentException |
      | "136.102.241.1136.102.241.1136.10"  | throws java.lang.IllegalArgumentException |
      | "136.102.241.1136.102.241.1136.102" | throws java.lang.IllegalArgumentException |
      | "136.102.241.1136.102.241.1136.102.241.1136.102.241.1136.102.241." | throws java.lang.IllegalArgumentException |
      | "136.102.241.1136.102.241.1136.102.241.1136.102.241.1136.102.241.1" | throws java.lang.IllegalArgumentException |
      | "255.102.241.1"                     | 4284936449                                |
      | "256.102.241.1"                     | throws java.lang.IllegalArgumentException |
      | "2147483647.102.241.1"              | throws java.lang.IllegalArgumentException |
      | "2147483648.102.241.1"              | throws java.lang.NumberFormatException    |
      | "-2147483648.102.241.1"             | throws java.lang.IllegalArgumentException |
      | "9223372036854775807.102.241.1"     | throws java.lang.NumberFormatException    |
      | "9223372036854775808.102.241.1"     | throws java.lang.NumberFormatException    |

  @generated @rows-dc1532cd
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | ip                    | outcome                                   |
      | "0.102.241.1"         | 6746369                                   |
      | "-0.102.241.1"        | 6746369                                   |
      | "+7.102.241.1"        | 124186881                                 |
      | "-1.102.241.1"        | throws java.lang.IllegalArgumentException |
      | "007.102.241.1"       | 124186881                                 |
      | "-.102.241.1"         | throws java.lang.NumberFormatException    |
      | "NaN.102.241.1"       | throws java.lang.NumberFormatException    |
      | "-Infinity.102.241.1" | throws java.lang.NumberFormatException    |
      | "2.5f.102.241.1"      | throws java.lang.IllegalArgumentException |

  @generated @rows-24f287db
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | ip                                              | outcome                                   |
      | "é136.102.241.1é"                               | throws java.lang.NumberFormatException    |
      | "136.10é2.241.1"                                | throws java.lang.NumberFormatException    |
      | "é"                                             | throws java.lang.IllegalArgumentException |
      | "日136.102.241.1日"                               | throws java.lang.NumberFormatException    |
      | "136.10日2.241.1"                                | throws java.lang.NumberFormatException    |
      | "日"                                             | throws java.lang.IllegalArgumentException |
      | "<U+1F980>136.102.241.1<U+1F980>"               | throws java.lang.NumberFormatException    |
      | "136.10<U+1F980>2.241.1"                        | throws java.lang.NumberFormatException    |
      | "<U+1F980>"                                     | throws java.lang.IllegalArgumentException |
      | "e<U+0301>136.102.241.1e<U+0301>"               | throws java.lang.NumberFormatException    |
      | "136.10e<U+0301>2.241.1"                        | throws java.lang.NumberFormatException    |
      | "ß<U+FB01>136.102.241.1ß<U+FB01>"               | throws java.lang.NumberFormatException    |
      | "136.10ß<U+FB01>2.241.1"                        | throws java.lang.NumberFormatException    |
      | "İ136.102.241.1İ"                               | throws java.lang.NumberFormatException    |
      | "136.10İ2.241.1"                                | throws java.lang.NumberFormatException    |
      | "<U+212A>136.102.241.1<U+212A>"                 | throws java.lang.NumberFormatException    |
      | "136.10<U+212A>2.241.1"                         | throws java.lang.NumberFormatException    |
      | "ıſ136.102.241.1ıſ"                             | throws java.lang.NumberFormatException    |
      | "136.10ıſ2.241.1"                               | throws java.lang.NumberFormatException    |
      | "ǆ136.102.241.1ǆ"                               | throws java.lang.NumberFormatException    |
      | "136.10ǆ2.241.1"                                | throws java.lang.NumberFormatException    |
      | "<U+2C5F><U+A7CF>136.102.241.1<U+2C5F><U+A7CF>" | throws java.lang.NumberFormatException    |
      | "136.10<U+2C5F><U+A7CF>2.241.1"                 | throws java.lang.NumberFormatException    |
      | "<U+0967>136.102.241.1<U+0967>"                 | throws java.lang.IllegalArgumentException |
      | "<U+0967>.102.241.1"                            | 23523585                                  |
      | "<U+FF11><U+FF21>136.102.241.1<U+FF11><U+FF21>" | throws java.lang.NumberFormatException    |
      | "<U+FF11><U+FF21>.102.241.1"                    | throws java.lang.NumberFormatException    |
      | "<U+00A0>136.102.241.1<U+00A0>"                 | throws java.lang.NumberFormatException    |
      | "136.10<U+00A0>2.241.1"                         | throws java.lang.NumberFormatException    |
      | "<U+2003>136.102.241.1<U+2003>"                 | throws java.lang.NumberFormatException    |
      | "136.10<U+2003>2.241.1"                         | throws java.lang.NumberFormatException    |
      | "<U+0002>136.102.241.1<U+0002>"                 | throws java.lang.NumberFormatException    |
      | "136.10<U+0002>2.241.1"                         | throws java.lang.NumberFormatException    |
      | "<U+001F>136.102.241.1<U+001F>"                 | throws java.lang.NumberFormatException    |
      | "136.10<U+001F>2.241.1"                         | throws java.lang.NumberFormatException    |
      | "<U+0009><U+000B><U+000C>136.102.241.1<U+0009><U+000B><U+000C>" | throws java.lang.NumberFormatException    |
      | "136.10<U+0009><U+000B><U+000C>2.241.1"         | throws java.lang.NumberFormatException    |
      | "<U+000D><U+000A>136.102.241.1<U+000D><U+000A>" | throws java.lang.NumberFormatException    |
      | "136.10<U+000D><U+000A>2.241.1"                 | throws java.lang.NumberFormatException    |
      | "<U+0085><U+2028>136.102.241.1<U+0085><U+2028>" | throws java.lang.NumberFormatException    |
      | "136.10<U+0085><U+2028>2.241.1"                 | throws java.lang.NumberFormatException    |
      | "<U+0000>136.102.241.1<U+0000>"                 | throws java.lang.NumberFormatException    |
      | "136.10<U+0000>2.241.1"                         | throws java.lang.NumberFormatException    |
      | "<U+FEFF><U+FFFD>136.102.241.1<U+FEFF><U+FFFD>" | throws java.lang.NumberFormatException    |
      | "136.10<U+FEFF><U+FFFD>2.241.1"                 | throws java.lang.NumberFormatException    |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>136.102.241.1<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | throws java.lang.NumberFormatException    |
      | "136.10<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>2.241.1" | throws java.lang.NumberFormatException    |
      | "Hello, World!"                                 | throws java.lang.IllegalArgumentException |
      | "UPPER lower"                                   | throws java.lang.IllegalArgumentException |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"          | throws java.lang.IllegalArgumentException |
      | "/09:@AZ[`az{"                                  | throws java.lang.IllegalArgumentException |
      | "Α1Σ ΑΣ-Α"                                      | throws java.lang.IllegalArgumentException |
      | "café crème"                                    | throws java.lang.IllegalArgumentException |
      | "a<U+000D>b"                                    | throws java.lang.IllegalArgumentException |
      | "a%20b+c%C3%A9%e2%82%ac"                        | throws java.lang.IllegalArgumentException |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                   | throws java.lang.IllegalArgumentException |
      | "<U+003C>U+0041> \\n \\\|"                      | throws java.lang.IllegalArgumentException |
      | "<U+FF21>"                                      | throws java.lang.IllegalArgumentException |

  @generated @rows-637b8230
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | ip                                   | outcome                                   |
      | "\\."                                | throws java.lang.IllegalArgumentException |
      | "136.10\\.2.241.1"                   | throws java.lang.IllegalArgumentException |
      | "not an IPv4 address: "              | throws java.lang.IllegalArgumentException |
      | "136.10not an IPv4 address: 2.241.1" | throws java.lang.NumberFormatException    |
      | "136"                                | throws java.lang.IllegalArgumentException |
      | "136.1"                              | throws java.lang.IllegalArgumentException |
      | "136.102"                            | throws java.lang.IllegalArgumentException |
      | "136.102."                           | throws java.lang.IllegalArgumentException |
      | "136.102.2"                          | throws java.lang.IllegalArgumentException |
      | "4.102.241.1"                        | 73855233                                  |
      | "5.102.241.1"                        | 90632449                                  |
      | "8.102.241.1"                        | 140964097                                 |
      | "9.102.241.1"                        | 157741313                                 |

  @generated @rows-9befd012
  Scenario: Duplicate rows
    Then each row has its outcome:
      | ip              | outcome                                |
      | "2.210.7.119"   | 47318903                               |
      | "2.210.7.119"   | 47318903                               |
      | "136.10x.241.1" | throws java.lang.NumberFormatException |
      | "136.10x.241.1" | throws java.lang.NumberFormatException |
      | "2.210.7.119"   | 47318903                               |

  @generated @rows-f4117c15
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | ip                | outcome                                   |
      | null              | null                                      |
      | "2.210.7.119"     | 47318903                                  |
      | ""                | throws java.lang.IllegalArgumentException |
      | "160.197.170.243" | 2697308915                                |
      | "136.10x.241.1"   | throws java.lang.NumberFormatException    |
      | "213.200.193.231" | 3586703847                                |
