Feature: (left STRING, right STRING) -> INT
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "left STRING, right STRING" that returns "INT"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 47cb6f10eb48d9cf0d9234d7e8b303c9e222e44ec22b75048f0a52815733810b

  @generated @rows-7508f86a
  Scenario: Typical values
    Then each row has its outcome:
      | left                | right                    | outcome |
      | "Drja Ctlezxi"      | "Aysosat I. Hujwbbixhwr" | 19      |
      | "Mqlaf Vefmcoyoft"  | "Ryepalyl I. Oxlochxpnd" | 19      |
      | "Dwxpty Ekueb"      | "Mjmu S. Tsjzj"          | 12      |
      | "Aohxfytb Ejbqrso"  | "Tqw L. Xiodkneinao"     | 17      |
      | "Fdütf Ahcurmpmeuf" | "Jkut Dfyzr"             | 14      |
      | "Dtvrvmvm Mkwnphr"  | "Iryjo Dgfmopqg"         | 14      |

  @generated @rows-976f8f49
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | left | right | outcome | why                           |
      | ""   | ""    | 0       | Levenshtein.java:4: a branch  |
      | null | null  | null    | Levenshtein.java:9: a branch  |
      | ""   | null  | null    | Levenshtein.java:9: a branch  |
      | "0"  | ""    | 1       | Levenshtein.java:16: a branch |
      | " "  | " "   | 0       | Levenshtein.java:19: a branch |
      | "A"  | "J"   | 1       | Levenshtein.java:20: a branch |

  @generated @rows-fbd23678
  Scenario: Boundaries of its comparisons
    Then each row has its outcome:
      | left        | right       | outcome | why                                        |
      | "<U+1F980>" | ""          | 2       | Levenshtein.java:16: just below a boundary |
      | "4"         | "5"         | 1       | Levenshtein.java:20: just below a boundary |
      | "4"         | "3"         | 1       | Levenshtein.java:20: just above a boundary |
      | "a"         | "<U+1F980>" | 2       | Levenshtein.java:22: at a boundary         |
      | "<U+1F980>" | "a"         | 2       | Levenshtein.java:22: just below a boundary |
      | "-"         | "-0"        | 1       | Levenshtein.java:22: just above a boundary |

  @generated @rows-1d10e446
  Scenario: Where Java differs from native code
    Then each row has its outcome:
      | left       | right | outcome | why                                         |
      | "a"        | "é"   | 1       | Levenshtein.java:12: length is not in bytes |
      | "<U+FF21>" | ""    | 1       | Levenshtein.java:16: length is not in bytes |
      | "é"        | "é"   | 0       | Levenshtein.java:20: charAt gives no byte   |

  @generated @rows-4fc08864
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | left                | right        | outcome |
      | null                | "Jkut Dfyzr" | null    |
      | "Fdütf Ahcurmpmeuf" | null         | null    |
      | null                | ""           | null    |

  @generated @rows-4e341bfd
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | left                | right        | outcome |
      | ""                  | "Jkut Dfyzr" | 10      |
      | " "                 | "Jkut Dfyzr" | 9       |
      | "Fdütf Ahcurmpmeuf" | ""           | 17      |
      | "Fdütf Ahcurmpmeuf" | " "          | 16      |
      | ""                  | " "          | 1       |

  @generated @rows-8b0cdc2d
  Scenario: Malformed input
    Then each row has its outcome:
      | left                 | right         | outcome |
      | "dütf Ahcurmpmeuf"   | "Jkut Dfyzr"  | 14      |
      | "Fdütf Ah"           | "Jkut Dfyzr"  | 8       |
      | " Fdütf Ahcurmpmeuf" | "Jkut Dfyzr"  | 15      |
      | "Fdütf Ahcurmpmeufx" | "Jkut Dfyzr"  | 15      |
      | "FdütfAhcurmpmeuf"   | "Jkut Dfyzr"  | 14      |
      | " Ahcurmpmeuf"       | "Jkut Dfyzr"  | 11      |
      | "?"                  | "Jkut Dfyzr"  | 10      |
      | "%G1"                | "Jkut Dfyzr"  | 10      |
      | "a,,b,,"             | "Jkut Dfyzr"  | 10      |
      | "{""a"":"            | "Jkut Dfyzr"  | 10      |
      | "Fdütf Ahcurmpmeuf"  | "kut Dfyzr"   | 14      |
      | "Fdütf Ahcurmpmeuf"  | "Jkut xfyzr"  | 14      |
      | "Fdütf Ahcurmpmeuf"  | "Jkut Dfyzr " | 14      |
      | "Fdütf Ahcurmpmeuf"  | "Jkut Dfyzrx" | 14      |
      | "Fdütf Ahcurmpmeuf"  | "Jkut  Dfyzr" | 14      |
      | "Fdütf Ahcurmpmeuf"  | "null"        | 16      |
      | "Fdütf Ahcurmpmeuf"  | "%"           | 17      |
      | "Fdütf Ahcurmpmeuf"  | "a,,b,,"      | 17      |
      | "Fdütf Ahcurmpmeuf"  | "1.2.3"       | 17      |
      | "Fdütf Ahcurmpmeuf"  | "@"           | 17      |
      | "Fdütf Ah"           | "Jkut "       | 6       |
      | " Fdütf Ahcurmpmeuf" | " Jkut Dfyzr" | 14      |
      | "Fdütf Ahcurmpmeufx" | "Jkut Dfyzrx" | 14      |
      | "FdütfAhcurmpmeuf"   | "JkutDfyzr"   | 14      |
      | " Ahcurmpmeuf"       | " Dfyzr"      | 10      |
      | "?"                  | "?"           | 0       |
      | "%G1"                | "%G1"         | 0       |
      | "a,,b,,"             | "a,,b,,"      | 0       |
      | "{""a"":"            | "{""a"":"     | 0       |
      | "dütf Ahcurmpmeuf"   | "Jkut Dfyz"   | 15      |
      | "Fdütf Ahxurmpmeuf"  | " Jkut Dfyzr" | 15      |

  @generated @rows-bd427033
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | left                                | right                               | outcome |
      | "F"                                 | "Jkut Dfyzr"                        | 10      |
      | "Fdütf Ahcurm"                      | "Jkut Dfyzr"                        | 9       |
      | "Fdütf AhcurmpmeufFdütf Ahcurmpm"   | "Jkut Dfyzr"                        | 27      |
      | "Fdütf AhcurmpmeufFdütf Ahcurmpme"  | "Jkut Dfyzr"                        | 28      |
      | "Fdütf AhcurmpmeufFdütf AhcurmpmeufFdütf AhcurmpmeufFdütf Ahcurmp" | "Jkut Dfyzr"                        | 59      |
      | "255"                               | "Jkut Dfyzr"                        | 10      |
      | "256"                               | "Jkut Dfyzr"                        | 10      |
      | "2147483648"                        | "Jkut Dfyzr"                        | 10      |
      | "-2147483648"                       | "Jkut Dfyzr"                        | 11      |
      | "9223372036854775808"               | "Jkut Dfyzr"                        | 19      |
      | "Fdütf Ahcurmpmeuf"                 | "Jkut DfyzrJk"                      | 14      |
      | "Fdütf Ahcurmpmeuf"                 | "Jkut DfyzrJku"                     | 13      |
      | "Fdütf Ahcurmpmeuf"                 | "Jkut DfyzrJkut DfyzrJkut DfyzrJk"  | 27      |
      | "Fdütf Ahcurmpmeuf"                 | "Jkut DfyzrJkut DfyzrJkut DfyzrJku" | 28      |
      | "Fdütf Ahcurmpmeuf"                 | "Jkut DfyzrJkut DfyzrJkut DfyzrJkut DfyzrJkut DfyzrJkut DfyzrJkut " | 58      |
      | "Fdütf Ahcurmpmeuf"                 | "256"                               | 17      |
      | "Fdütf Ahcurmpmeuf"                 | "2147483647"                        | 17      |
      | "Fdütf Ahcurmpmeuf"                 | "-2147483648"                       | 17      |
      | "Fdütf Ahcurmpmeuf"                 | "9223372036854775807"               | 19      |
      | "F"                                 | "J"                                 | 1       |
      | "Fdütf Ahcurmp"                     | "Jkut DfyzrJku"                     | 11      |
      | "Fdütf AhcurmpmeufFdütf Ahcurmpm"   | "Jkut DfyzrJkut DfyzrJkut DfyzrJ"   | 28      |
      | "Fdütf AhcurmpmeufFdütf Ahcurmpmeu" | "Jkut DfyzrJkut DfyzrJkut DfyzrJku" | 29      |
      | "Fdütf AhcurmpmeufFdütf AhcurmpmeufFdütf AhcurmpmeufFdütf Ahcurmp" | "Jkut DfyzrJkut DfyzrJkut DfyzrJkut DfyzrJkut DfyzrJkut DfyzrJkut" | 58      |
      | "255"                               | "255"                               | 0       |
      | "2147483647"                        | "2147483647"                        | 0       |
      | "2147483648"                        | "2147483648"                        | 0       |
      | "9223372036854775807"               | "9223372036854775807"               | 0       |
      | "9223372036854775808"               | "9223372036854775808"               | 0       |
      | "Fdütf Ahcurm"                      | "Jkut DfyzrJku"                     | 11      |
      | "Fdütf AhcurmpmeufFdütf Ahcurmpm"   | "Jkut DfyzrJkut DfyzrJkut DfyzrJk"  | 28      |

  @generated @rows-692828f4
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | left                | right        | outcome |
      | "0"                 | "Jkut Dfyzr" | 10      |
      | "-0"                | "Jkut Dfyzr" | 10      |
      | "+7"                | "Jkut Dfyzr" | 10      |
      | "-1"                | "Jkut Dfyzr" | 10      |
      | "007"               | "Jkut Dfyzr" | 10      |
      | "-"                 | "Jkut Dfyzr" | 10      |
      | "NaN"               | "Jkut Dfyzr" | 10      |
      | "-Infinity"         | "Jkut Dfyzr" | 10      |
      | "2.5f"              | "Jkut Dfyzr" | 9       |
      | "Fdütf Ahcurmpmeuf" | "0"          | 17      |
      | "Fdütf Ahcurmpmeuf" | "-0"         | 17      |
      | "Fdütf Ahcurmpmeuf" | "+7"         | 17      |
      | "Fdütf Ahcurmpmeuf" | "-1"         | 17      |
      | "Fdütf Ahcurmpmeuf" | "007"        | 17      |
      | "Fdütf Ahcurmpmeuf" | "-"          | 17      |
      | "Fdütf Ahcurmpmeuf" | "NaN"        | 17      |
      | "Fdütf Ahcurmpmeuf" | "-Infinity"  | 16      |
      | "Fdütf Ahcurmpmeuf" | "2.5f"       | 16      |
      | "0"                 | "0"          | 0       |
      | "-0"                | "-0"         | 0       |
      | "+7"                | "+7"         | 0       |
      | "-1"                | "-1"         | 0       |
      | "007"               | "007"        | 0       |
      | "-"                 | "-"          | 0       |
      | "NaN"               | "NaN"        | 0       |
      | "-Infinity"         | "-Infinity"  | 0       |
      | "2.5f"              | "2.5f"       | 0       |
      | "0"                 | "-0"         | 1       |
      | "-0"                | "+7"         | 2       |
      | "+7"                | "-1"         | 2       |
      | "-1"                | "007"        | 3       |

  @generated @rows-560c0893
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | left                                                | right                                        | outcome |
      | "éFdütf Ahcurmpmeufé"                               | "Jkut Dfyzr"                                 | 16      |
      | "é"                                                 | "Jkut Dfyzr"                                 | 10      |
      | "日"                                                 | "Jkut Dfyzr"                                 | 10      |
      | "<U+1F980>"                                         | "Jkut Dfyzr"                                 | 10      |
      | "ß<U+FB01>Fdütf Ahcurmpmeufß<U+FB01>"               | "Jkut Dfyzr"                                 | 18      |
      | "Fdütf Ahİcurmpmeuf"                                | "Jkut Dfyzr"                                 | 15      |
      | "ıſFdütf Ahcurmpmeufıſ"                             | "Jkut Dfyzr"                                 | 18      |
      | "Fdütf Ahǆcurmpmeuf"                                | "Jkut Dfyzr"                                 | 15      |
      | "<U+0967>Fdütf Ahcurmpmeuf<U+0967>"                 | "Jkut Dfyzr"                                 | 16      |
      | "<U+FF11><U+FF21>"                                  | "Jkut Dfyzr"                                 | 10      |
      | "<U+2003>Fdütf Ahcurmpmeuf<U+2003>"                 | "Jkut Dfyzr"                                 | 16      |
      | "Fdütf Ah<U+0002>curmpmeuf"                         | "Jkut Dfyzr"                                 | 15      |
      | "<U+0009><U+000B><U+000C>Fdütf Ahcurmpmeuf<U+0009><U+000B><U+000C>" | "Jkut Dfyzr"                                 | 20      |
      | "Fdütf Ah<U+000D><U+000A>curmpmeuf"                 | "Jkut Dfyzr"                                 | 16      |
      | "<U+0000>Fdütf Ahcurmpmeuf<U+0000>"                 | "Jkut Dfyzr"                                 | 16      |
      | "Fdütf Ah<U+FEFF><U+FFFD>curmpmeuf"                 | "Jkut Dfyzr"                                 | 16      |
      | "FDüTF AHCURMPMEUF"                                 | "Jkut Dfyzr"                                 | 16      |
      | "UPPER lower"                                       | "Jkut Dfyzr"                                 | 9       |
      | "Α1Σ ΑΣ-Α"                                          | "Jkut Dfyzr"                                 | 9       |
      | "a%20b+c%C3%A9%e2%82%ac"                            | "Jkut Dfyzr"                                 | 22      |
      | "Fdütf Ahcurmpmeuf"                                 | "éJkut Dfyzré"                               | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "é"                                          | 17      |
      | "Fdütf Ahcurmpmeuf"                                 | "日"                                          | 17      |
      | "Fdütf Ahcurmpmeuf"                                 | "<U+1F980>"                                  | 17      |
      | "Fdütf Ahcurmpmeuf"                                 | "ß<U+FB01>Jkut Dfyzrß<U+FB01>"               | 16      |
      | "Fdütf Ahcurmpmeuf"                                 | "Jkut İDfyzr"                                | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "ıſJkut Dfyzrıſ"                             | 16      |
      | "Fdütf Ahcurmpmeuf"                                 | "Jkut ǆDfyzr"                                | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "<U+0967>Jkut Dfyzr<U+0967>"                 | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "<U+FF11><U+FF21>"                           | 17      |
      | "Fdütf Ahcurmpmeuf"                                 | "<U+2003>Jkut Dfyzr<U+2003>"                 | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "Jkut <U+0002>Dfyzr"                         | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "<U+0009><U+000B><U+000C>Jkut Dfyzr<U+0009><U+000B><U+000C>" | 17      |
      | "Fdütf Ahcurmpmeuf"                                 | "Jkut <U+000D><U+000A>Dfyzr"                 | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "<U+0000>Jkut Dfyzr<U+0000>"                 | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "Jkut <U+FEFF><U+FFFD>Dfyzr"                 | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "JKUT DFYZR"                                 | 16      |
      | "Fdütf Ahcurmpmeuf"                                 | "UPPER lower"                                | 15      |
      | "Fdütf Ahcurmpmeuf"                                 | "Α1Σ ΑΣ-Α"                                   | 16      |
      | "Fdütf Ahcurmpmeuf"                                 | "a%20b+c%C3%A9%e2%82%ac"                     | 21      |
      | "éFdütf Ahcurmpmeufé"                               | "éJkut Dfyzré"                               | 14      |
      | "日Fdütf Ahcurmpmeuf日"                               | "日Jkut Dfyzr日"                               | 14      |
      | "<U+1F980>Fdütf Ahcurmpmeuf<U+1F980>"               | "<U+1F980>Jkut Dfyzr<U+1F980>"               | 14      |
      | "e<U+0301>Fdütf Ahcurmpmeufe<U+0301>"               | "e<U+0301>Jkut Dfyzre<U+0301>"               | 14      |
      | "Fdütf Ahß<U+FB01>curmpmeuf"                        | "Jkut ß<U+FB01>Dfyzr"                        | 15      |
      | "<U+212A>Fdütf Ahcurmpmeuf<U+212A>"                 | "<U+212A>Jkut Dfyzr<U+212A>"                 | 14      |
      | "Fdütf Ahıſcurmpmeuf"                               | "Jkut ıſDfyzr"                               | 15      |
      | "<U+2C5F><U+A7CF>Fdütf Ahcurmpmeuf<U+2C5F><U+A7CF>" | "<U+2C5F><U+A7CF>Jkut Dfyzr<U+2C5F><U+A7CF>" | 14      |
      | "<U+0967>"                                          | "<U+0967>"                                   | 0       |
      | "<U+00A0>Fdütf Ahcurmpmeuf<U+00A0>"                 | "<U+00A0>Jkut Dfyzr<U+00A0>"                 | 14      |
      | "Fdütf Ah<U+2003>curmpmeuf"                         | "Jkut <U+2003>Dfyzr"                         | 15      |
      | "<U+001F>Fdütf Ahcurmpmeuf<U+001F>"                 | "<U+001F>Jkut Dfyzr<U+001F>"                 | 14      |
      | "Fdütf Ah<U+0009><U+000B><U+000C>curmpmeuf"         | "Jkut <U+0009><U+000B><U+000C>Dfyzr"         | 15      |
      | "<U+0085><U+2028>Fdütf Ahcurmpmeuf<U+0085><U+2028>" | "<U+0085><U+2028>Jkut Dfyzr<U+0085><U+2028>" | 14      |
      | "Fdütf Ah<U+0000>curmpmeuf"                         | "Jkut <U+0000>Dfyzr"                         | 15      |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>Fdütf Ahcurmpmeuf<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>Jkut Dfyzr<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | 14      |
      | "fdütf ahcurmpmeuf"                                 | "jkut dfyzr"                                 | 14      |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"              | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"       | 0       |
      | "café crème"                                        | "café crème"                                 | 0       |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                       | "%ED%B0%81%FF%C0%80%F0%9F%98"                | 0       |
      | "Fdütf Ahécurmpmeuf"                                | "é"                                          | 17      |
      | "<U+FF21>"                                          | "<U+1F980>"                                  | 2       |

  @generated @rows-f328d09e
  Scenario: Duplicate rows
    Then each row has its outcome:
      | left           | right                    | outcome |
      | "Drja Ctlezxi" | "Aysosat I. Hujwbbixhwr" | 19      |
      | "Drja Ctlezxi" | "Aysosat I. Hujwbbixhwr" | 19      |
      | null           | "Xdfgrhswg S. Wtyfozw"   | null    |
      | null           | "Xdfgrhswg S. Wtyfozw"   | null    |
      | "Drja Ctlezxi" | "Aysosat I. Hujwbbixhwr" | 19      |

  @generated @rows-bdeed08d
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | left               | right                    | outcome |
      | null               | "Xdfgrhswg S. Wtyfozw"   | null    |
      | "Drja Ctlezxi"     | "Aysosat I. Hujwbbixhwr" | 19      |
      | null               | "Xdfgrhswg S. Wtyfozw"   | null    |
      | "Mqlaf Vefmcoyoft" | "Ryepalyl I. Oxlochxpnd" | 19      |
      | null               | "Xdfgrhswg S. Wtyfozw"   | null    |
      | "Dwxpty Ekueb"     | "Mjmu S. Tsjzj"          | 12      |
