Feature: (text STRING) -> INT
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "text STRING" that returns "INT"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 6da0ca8da8a882a82bea714162800644cc0174d4ab28ffae9fd3f5a40fb2571c

  @generated @rows-d8e5f73b
  Scenario: Typical values
    Then each row has its outcome:
      | text                | outcome |
      | "Drj tlezx arysos!" | 3       |
      | "yvj j<U+000A>xsd<U+0009>irlaf<U+000A>ffndpzof<U+000A>suzeqalzl<U+000A>pxy  chyqn z xypuz ku p" | 12      |
      | "Mxstfsjz, auohxf, bemjbqr, btbqws xiodknei, o, ffduqtfaw ur meuffj utfd!" | 10      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "Qbtp mb, uidylm, ypahnnz gd vczuiqmk, vrfkqvrz, kmozdolyc, mm." | 9       |
      | "Pbmk, kdsq, ofprr runezmsjz y, bnuuitx, hf, guftdfe po, vw." | 10      |

  @generated @rows-ad7601dd
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | text | outcome | why                         |
      | ""   | 0       | WordCount.java:5: a branch  |
      | null | null    | WordCount.java:12: a branch |
      | "a"  | 1       | WordCount.java:15: a branch |

  @generated @rows-82f655cc
  Scenario: Where Java differs from native code
    Then each row has its outcome:
      | text       | outcome | why                                                |
      | "<U+0002>" | 0       | WordCount.java:14: trim removes control characters |
      | "<U+00A0>" | 1       | WordCount.java:14: trim leaves Unicode's spaces    |

  @generated @rows-cd0e26d8
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | text | outcome |
      | " "  | 0       |

  @generated @rows-650dab77
  Scenario: Malformed input
    Then each row has its outcome:
      | text                                      | outcome |
      | "crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l" | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok" | 4       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokxn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "  crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l  " | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+000A>" | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l x" | 10      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l 0" | 10      |
      | "null"                                    | 1       |
      | "?"                                       | 1       |
      | "%"                                       | 1       |
      | "%G1"                                     | 1       |
      | "%-1"                                     | 1       |
      | "a,,b,,"                                  | 1       |
      | ";"                                       | 1       |
      | "1.2.3"                                   | 1       |
      | "{""a"":"                                 | 1       |
      | "@"                                       | 1       |

  @generated @rows-1980d508
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | text                                                     | outcome |
      | " crdtuw<U+000A>vmml"                                    | 2       |
      | " crdtuw<U+000A>vmmll"                                   | 2       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>"   | 5       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>g"  | 6       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>go" | 6       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l  crdtuw<U+000A>vmmll<U+000A>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l  crdtuw<U+000A>vmmll<U+000A>q" | 12      |
      | "255"                                                    | 1       |
      | "256"                                                    | 1       |
      | "2147483647"                                             | 1       |
      | "2147483648"                                             | 1       |
      | "-2147483648"                                            | 1       |
      | "9223372036854775807"                                    | 1       |
      | "9223372036854775808"                                    | 1       |

  @generated @rows-67dfbf29
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | text        | outcome |
      | "0"         | 1       |
      | "-0"        | 1       |
      | "+7"        | 1       |
      | "-1"        | 1       |
      | "007"       | 1       |
      | "-"         | 1       |
      | "NaN"       | 1       |
      | "-Infinity" | 1       |
      | "2.5f"      | 1       |

  @generated @rows-201cae6e
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | text                                   | outcome |
      | "é crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l é" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokédn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "é"                                    | 1       |
      | "日 crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l 日" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok日dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "日"                                    | 1       |
      | "<U+1F980> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+1F980>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+1F980>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+1F980>"                            | 1       |
      | "e<U+0301> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l e<U+0301>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjoke<U+0301>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "ß<U+FB01> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l ß<U+FB01>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokß<U+FB01>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "İ crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l İ" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokİdn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+212A> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+212A>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+212A>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "ıſ crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l ıſ" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokıſdn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "ǆ crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l ǆ" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokǆdn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+2C5F><U+A7CF> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+2C5F><U+A7CF>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+2C5F><U+A7CF>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+0967> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+0967>" | 11      |
      | "<U+0967>"                             | 1       |
      | "<U+FF11><U+FF21> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+FF11><U+FF21>" | 11      |
      | "<U+FF11><U+FF21>"                     | 1       |
      | "<U+00A0> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+00A0>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+00A0>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+2003> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+2003>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+2003>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+0002> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+0002>" | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+0002>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+001F> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+001F>" | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+001F>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+0009><U+000B><U+000C> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+0009><U+000B><U+000C>" | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+0009><U+000B><U+000C>dn no<U+0009>gojgxt bejrl  fa l " | 10      |
      | "<U+000D><U+000A> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+000D><U+000A>" | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+000D><U+000A>dn no<U+0009>gojgxt bejrl  fa l " | 10      |
      | "<U+0085><U+2028> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+0085><U+2028>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+0085><U+2028>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+0000> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+0000>" | 9       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+0000>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+FEFF><U+FFFD> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+FEFF><U+FFFD>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+FEFF><U+FFFD>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF> crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l <U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | 11      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>dn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | " CRDTUW<U+000A>VMMLL<U+000A>QHSRI  ZJOKDN NO<U+0009>GOJGXT BEJRL  FA L " | 9       |
      | "Hello, World!"                        | 2       |
      | "UPPER lower"                          | 2       |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~" | 1       |
      | "/09:@AZ[`az{"                         | 1       |
      | "Α1Σ ΑΣ-Α"                             | 2       |
      | "café crème"                           | 2       |
      | "a<U+000D>b"                           | 2       |
      | "a%20b+c%C3%A9%e2%82%ac"               | 1       |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"          | 1       |
      | "<U+003C>U+0041> \\n \\\|"             | 3       |
      | "<U+FF21>"                             | 1       |

  @generated @rows-6406a441
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | text   | outcome |
      | "\\s+" | 1       |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjok\\s+dn no<U+0009>gojgxt bejrl  fa l " | 9       |

  @generated @rows-935c889f
  Scenario: Duplicate rows
    Then each row has its outcome:
      | text                | outcome |
      | "Drj tlezx arysos!" | 3       |
      | "Drj tlezx arysos!" | 3       |
      | null                | null    |
      | null                | null    |
      | "Drj tlezx arysos!" | 3       |

  @generated @rows-bae49b55
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | text                | outcome |
      | null                | null    |
      | "Drj tlezx arysos!" | 3       |
      | null                | null    |
      | "yvj j<U+000A>xsd<U+0009>irlaf<U+000A>ffndpzof<U+000A>suzeqalzl<U+000A>pxy  chyqn z xypuz ku p" | 12      |
      | null                | null    |
      | "Mxstfsjz, auohxf, bemjbqr, btbqws xiodknei, o, ffduqtfaw ur meuffj utfd!" | 10      |
