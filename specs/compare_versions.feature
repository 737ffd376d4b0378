Feature: (a STRING, b STRING) -> INT
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "a STRING, b STRING" that returns "INT"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 217055038a8ae3ad8c24a3b919589fc3e1c697f468e3015cb7ac5de50e940b6f

  @generated @rows-3d0e888b
  Scenario: Typical values
    Then each row has its outcome:
      | a        | b        | outcome |
      | "3.6.3"  | "4.2"    | -1      |
      | "4.9.9"  | "4.10.0" | -1      |
      | "4.17"   | "4.2.3"  | 1       |
      | "5.13.8" | "4.2"    | 1       |
      | "2.16"   | "4.2.1"  | -1      |
      | "4.2.8"  | "4.12"   | -1      |

  @generated @rows-9082e39c
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | a    | b    | outcome | why                               |
      | "0"  | "1"  | -1      | CompareVersions.java:33: a branch |
      | null | null | null    | CompareVersions.java:35: a branch |
      | ""   | null | null    | CompareVersions.java:35: a branch |
      | ""   | ""   | null    | CompareVersions.java:42: a branch |
      | "4"  | "4"  | 0       | CompareVersions.java:47: a branch |
      | "."  | "0"  | 0       | CompareVersions.java:48: a branch |
      | "1"  | "."  | 1       | CompareVersions.java:49: a branch |

  @generated @rows-42f14fe7
  Scenario: Boundaries of its comparisons
    Then each row has its outcome:
      | a     | b     | outcome | why                                            |
      | "."   | "0.0" | 0       | CompareVersions.java:48: just above a boundary |
      | "0.0" | "."   | 0       | CompareVersions.java:49: just above a boundary |

  @generated @rows-163ecfbe
  Scenario: Where Java differs from native code
    Then each row has its outcome:
      | a            | b            | outcome | why                                                |
      | ".0"         | "0"          | null    | CompareVersions.java:39: split keeps empty parts before the end |
      | "0"          | ".0"         | null    | CompareVersions.java:39: split keeps empty parts before the end |
      | "<U+0967>"   | "0"          | 1       | CompareVersions.java:48: digits go beyond ASCII    |
      | "+0"         | "0"          | 0       | CompareVersions.java:48: a number may start with + |
      | "2147483648" | "0"          | null    | CompareVersions.java:48: a number that does not fit is refused |
      | "0"          | "<U+0967>"   | -1      | CompareVersions.java:49: digits go beyond ASCII    |
      | "0"          | "+0"         | 0       | CompareVersions.java:49: a number may start with + |
      | "0"          | "2147483648" | null    | CompareVersions.java:49: a number that does not fit is refused |

  @generated @rows-2754b53e
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | a      | b       | outcome |
      | null   | "4.2.1" | null    |
      | "2.16" | null    | null    |
      | null   | ""      | null    |

  @generated @rows-12620788
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | a      | b       | outcome |
      | ""     | "4.2.1" | null    |
      | " "    | "4.2.1" | null    |
      | "2.16" | ""      | null    |
      | "2.16" | " "     | null    |
      | " "    | " "     | null    |
      | ""     | " "     | null    |

  @generated @rows-004c8a5b
  Scenario: Malformed input
    Then each row has its outcome:
      | a              | b               | outcome |
      | ".16"          | "4.2.1"         | null    |
      | "2.1"          | "4.2.1"         | -1      |
      | "2.x6"         | "4.2.1"         | -1      |
      | "2.16<U+000A>" | "4.2.1"         | -1      |
      | "2.160"        | "4.2.1"         | -1      |
      | "2..16"        | "4.2.1"         | -1      |
      | "1.2.3"        | "4.2.1"         | -1      |
      | "{""a"":"      | "4.2.1"         | null    |
      | "2.16"         | "4."            | -1      |
      | "2.16"         | "4.2.1 "        | -1      |
      | "2.16"         | "4.2.1x"        | -1      |
      | "2.16"         | "42.1"          | -1      |
      | "2.16"         | "4.2.1."        | -1      |
      | "2.16"         | "4.2..1"        | -1      |
      | "2.16"         | "%-1"           | null    |
      | "2.1"          | "4.2."          | -1      |
      | "2.x6"         | "4.x.1"         | -1      |
      | "2.16<U+000A>" | "4.2.1<U+000A>" | -1      |
      | "2.160"        | "4.2.10"        | -1      |
      | "2..16"        | "4..2.1"        | -1      |
      | "216"          | "4.21"          | 1       |
      | "2."           | "4.2."          | -1      |
      | "?"            | "?"             | null    |
      | "2."           | "4.x.1"         | -1      |
      | "2.x6"         | " 4.2.1"        | null    |

  @generated @rows-9d369a41
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | a                                  | b                                  | outcome |
      | "2"                                | "4.2.1"                            | -1      |
      | "2.162.162.162"                    | "4.2.1"                            | -1      |
      | "2.162.162.162.162.162.162.162.16" | "4.2.1"                            | -1      |
      | "2.162.162.162.162.162.162.162.162.162.162.162.162.162.162.162.16" | "4.2.1"                            | -1      |
      | "255.16"                           | "4.2.1"                            | 1       |
      | "2147483647.16"                    | "4.2.1"                            | 1       |
      | "2147483648.16"                    | "4.2.1"                            | null    |
      | "9223372036854775808.16"           | "4.2.1"                            | null    |
      | "2.16"                             | "4"                                | -1      |
      | "2.16"                             | "4.2.14.2.14.2"                    | -1      |
      | "2.16"                             | "4.2.14.2.14.2.14.2.14.2.14.2.14." | -1      |
      | "2.16"                             | "4.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2." | -1      |
      | "2.16"                             | "255.2.1"                          | -1      |
      | "2.16"                             | "2147483647.2.1"                   | -1      |
      | "2.16"                             | "9223372036854775807.2.1"          | null    |
      | "2"                                | "4"                                | -1      |
      | "2.162.162.162"                    | "4.2.14.2.14.2"                    | -1      |
      | "2.162.162.162.162.162.162.162.16" | "4.2.14.2.14.2.14.2.14.2.14.2.14." | -1      |
      | "2.162.162.162.162.162.162.162.162.162.162.162.162.162.162.162.16" | "4.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2.14.2." | -1      |
      | "255.16"                           | "255.2.1"                          | 1       |
      | "2147483647.16"                    | "2147483647.2.1"                   | 1       |
      | "2147483648.16"                    | "2147483648.2.1"                   | null    |
      | "9223372036854775808.16"           | "9223372036854775808.2.1"          | null    |
      | "2"                                | "4.2.14.2.14."                     | -1      |
      | "2.162.162.162.162.162.162.162.1"  | "4.2.14.2.14.2.14.2.14.2.14.2.14." | -1      |

  @generated @rows-0d87f626
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | a              | b               | outcome |
      | "0.16"         | "4.2.1"         | -1      |
      | "-0.16"        | "4.2.1"         | -1      |
      | "+7.16"        | "4.2.1"         | 1       |
      | "-1.16"        | "4.2.1"         | -1      |
      | "007.16"       | "4.2.1"         | 1       |
      | "-.16"         | "4.2.1"         | null    |
      | "-Infinity.16" | "4.2.1"         | null    |
      | "2.5f.16"      | "4.2.1"         | -1      |
      | "2.16"         | "0.2.1"         | 1       |
      | "2.16"         | "-0.2.1"        | 1       |
      | "2.16"         | "+7.2.1"        | -1      |
      | "2.16"         | "-1.2.1"        | 1       |
      | "2.16"         | "007.2.1"       | -1      |
      | "2.16"         | "-Infinity.2.1" | null    |
      | "0.16"         | "0.2.1"         | 1       |
      | "-0.16"        | "-0.2.1"        | 1       |
      | "+7.16"        | "+7.2.1"        | 1       |
      | "-1.16"        | "-1.2.1"        | 1       |
      | "007.16"       | "007.2.1"       | 1       |
      | "-.16"         | "-.2.1"         | null    |
      | "2.5f.16"      | "2.5f.2.1"      | null    |
      | "0.16"         | "-0.2.1"        | 1       |
      | "-0.16"        | "+7.2.1"        | -1      |
      | "+7.16"        | "-1.2.1"        | 1       |
      | "-1.16"        | "007.2.1"       | -1      |

  @generated @rows-19dd6add
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | a                                      | b                                       | outcome |
      | "é2.16é"                               | "4.2.1"                                 | null    |
      | "2.é16"                                | "4.2.1"                                 | -1      |
      | "2.日16"                                | "4.2.1"                                 | -1      |
      | "2.e<U+0301>16"                        | "4.2.1"                                 | -1      |
      | "2.İ16"                                | "4.2.1"                                 | -1      |
      | "2.<U+212A>16"                         | "4.2.1"                                 | -1      |
      | "2.ǆ16"                                | "4.2.1"                                 | -1      |
      | "<U+2C5F><U+A7CF>2.16<U+2C5F><U+A7CF>" | "4.2.1"                                 | null    |
      | "<U+0967>2.16<U+0967>"                 | "4.2.1"                                 | 1       |
      | "<U+0967>.16"                          | "4.2.1"                                 | -1      |
      | "2.<U+2003>16"                         | "4.2.1"                                 | -1      |
      | "2.<U+001F>16"                         | "4.2.1"                                 | -1      |
      | "2.<U+0009><U+000B><U+000C>16"         | "4.2.1"                                 | -1      |
      | "2.<U+0085><U+2028>16"                 | "4.2.1"                                 | -1      |
      | "2.<U+FEFF><U+FFFD>16"                 | "4.2.1"                                 | -1      |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>2.16<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "4.2.1"                                 | null    |
      | "2.<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>16" | "4.2.1"                                 | -1      |
      | "2.16"                                 | "é"                                     | null    |
      | "2.16"                                 | "4.日2.1"                                | -1      |
      | "2.16"                                 | "4.e<U+0301>2.1"                        | -1      |
      | "2.16"                                 | "4.ß<U+FB01>2.1"                        | -1      |
      | "2.16"                                 | "4.<U+212A>2.1"                         | -1      |
      | "2.16"                                 | "4.ǆ2.1"                                | -1      |
      | "2.16"                                 | "4.<U+2C5F><U+A7CF>2.1"                 | -1      |
      | "2.16"                                 | "<U+0967>.2.1"                          | 1       |
      | "2.16"                                 | "<U+FF11><U+FF21>4.2.1<U+FF11><U+FF21>" | null    |
      | "2.16"                                 | "4.<U+2003>2.1"                         | -1      |
      | "2.16"                                 | "4.<U+0002>2.1"                         | -1      |
      | "2.16"                                 | "4.<U+0009><U+000B><U+000C>2.1"         | -1      |
      | "2.16"                                 | "4.<U+0085><U+2028>2.1"                 | -1      |
      | "2.16"                                 | "4.<U+0000>2.1"                         | -1      |
      | "2.16"                                 | "4.<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>2.1" | -1      |
      | "2.16"                                 | "Hello, World!"                         | null    |
      | "日2.16日"                               | "日4.2.1日"                               | null    |
      | "2.日16"                                | "4.日2.1"                                | -1      |
      | "2.<U+1F980>16"                        | "4.<U+1F980>2.1"                        | -1      |
      | "2.ß<U+FB01>16"                        | "4.ß<U+FB01>2.1"                        | -1      |
      | "2.<U+212A>16"                         | "4.<U+212A>2.1"                         | -1      |
      | "2.ıſ16"                               | "4.ıſ2.1"                               | -1      |
      | "2.<U+2C5F><U+A7CF>16"                 | "4.<U+2C5F><U+A7CF>2.1"                 | -1      |
      | "<U+0967>.16"                          | "<U+0967>.2.1"                          | 1       |
      | "<U+FF11><U+FF21>.16"                  | "<U+FF11><U+FF21>.2.1"                  | null    |
      | "2.<U+00A0>16"                         | "4.<U+00A0>2.1"                         | -1      |
      | "2.<U+0002>16"                         | "4.<U+0002>2.1"                         | -1      |
      | "2.<U+0009><U+000B><U+000C>16"         | "4.<U+0009><U+000B><U+000C>2.1"         | -1      |
      | "2.<U+000D><U+000A>16"                 | "4.<U+000D><U+000A>2.1"                 | -1      |
      | "2.<U+0000>16"                         | "4.<U+0000>2.1"                         | -1      |
      | "2.<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>16" | "4.<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>2.1" | -1      |
      | "UPPER lower"                          | "UPPER lower"                           | null    |
      | "<U+FF21>"                             | "<U+1F980>"                             | null    |

  @generated @rows-41994bc4
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | a                                        | b                                         | outcome |
      | "\\."                                    | "4.2.1"                                   | null    |
      | "2.\\.16"                                | "4.2.1"                                   | -1      |
      | "compare_versions takes two strings"     | "4.2.1"                                   | null    |
      | "2.compare_versions takes two strings16" | "4.2.1"                                   | -1      |
      | "compare_versions"                       | "4.2.1"                                   | null    |
      | "2.compare_versions16"                   | "4.2.1"                                   | -1      |
      | "3.16"                                   | "4.2.1"                                   | -1      |
      | "2.16"                                   | "4.\\.2.1"                                | -1      |
      | "2.16"                                   | "compare_versions takes two strings"      | null    |
      | "2.16"                                   | "4.compare_versions takes two strings2.1" | -1      |
      | "2.16"                                   | "compare_versions"                        | null    |
      | "2.16"                                   | "4.compare_versions2.1"                   | -1      |
      | "2.16"                                   | "4.2"                                     | -1      |
      | "2.16"                                   | "2.2.1"                                   | 1       |
      | "2.16"                                   | "3.2.1"                                   | -1      |
      | "\\."                                    | "\\."                                     | null    |
      | "2.\\.16"                                | "4.\\.2.1"                                | -1      |
      | "2.compare_versions takes two strings16" | "4.compare_versions takes two strings2.1" | -1      |
      | "compare_versions"                       | "compare_versions"                        | null    |
      | "2.compare_versions16"                   | "4.compare_versions2.1"                   | -1      |
      | "2.1"                                    | "4.2"                                     | -1      |
      | "3.16"                                   | "3.2.1"                                   | 1       |
      | "\\."                                    | "4.\\.2.1"                                | null    |
      | "2.\\.16"                                | "compare_versions takes two strings"      | null    |
      | "2.compare_versions takes two strings16" | "compare_versions"                        | null    |

  @generated @rows-3a65897d
  Scenario: Duplicate rows
    Then each row has its outcome:
      | a       | b      | outcome |
      | "3.6.3" | "4.2"  | -1      |
      | "3.6.3" | "4.2"  | -1      |
      | null    | "4.12" | null    |
      | null    | "4.12" | null    |
      | "3.6.3" | "4.2"  | -1      |

  @generated @rows-9f2c134c
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | a       | b        | outcome |
      | null    | "4.12"   | null    |
      | "3.6.3" | "4.2"    | -1      |
      | null    | "4.12"   | null    |
      | "4.9.9" | "4.10.0" | -1      |
      | null    | "4.12"   | null    |
      | "4.17"  | "4.2.3"  | 1       |
