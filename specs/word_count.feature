Feature: (text STRING) -> INT
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 1
    And a function of "text STRING" that returns "INT"
    And outcomes from JDK 17.0.15 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 6da0ca8da8a882a82bea714162800644cc0174d4ab28ffae9fd3f5a40fb2571c

  @generated @rows-8ec7a04e
  Scenario: Typical values
    Then each row has its outcome:
      | text                                        | outcome |
      | "Drj tlezx arysos!"                         | 3       |
      | "yvj j<U+000A>xsd<U+0009>irlaf<U+000A>ffndpzof<U+000A>suzeqalzl<U+000A>pxy  chyqn z xypuz ku p" | 12      |
      | "Mxstfsjz, auohxf, bemjbqr, btbqws xiodknei, o, ffduqtfaw ur meuffj utfd!" | 10      |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | "Qbtp mb, uidylm, ypahnnz gd vczuiqmk, vrfkqvrz, kmozdolyc, mm." | 9       |
      | "Pbmk, kdsq, ofprr runezmsjz y, bnuuitx, hf, guftdfe po, vw." | 10      |
      | "ohrdk  jvlubcy<U+0009>rlfts  kzzfz dnc "   | 5       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?" | 6       |

  @generated @rows-8e53a1af
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | text | outcome |
      | null | null    |

  @generated @rows-b6b441b6
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | text | outcome |
      | ""   | 0       |
      | " "  | 0       |

  @generated @rows-5478f196
  Scenario: Malformed input
    Then each row has its outcome:
      | text                                                | outcome |
      | "qopgixu, tka, ac, ntpgaavb n, dfgrhswgu?"          | 6       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu"          | 6       |
      | "Vqopgixu, tka, ac, n"                              | 4       |
      | "Vqopgixu, tka, ac, nxpgaavb n, dfgrhswgu?"         | 6       |
      | " Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?"        | 6       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu? "        | 6       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+000A>" | 6       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?x"        | 6       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?0"        | 6       |
      | "Vqopgixu tka, ac, ntpgaavb n, dfgrhswgu?"          | 6       |
      | "Vqopgixu,, tka, ac, ntpgaavb n, dfgrhswgu?"        | 6       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?,"        | 6       |
      | ", tka, ac, ntpgaavb n, dfgrhswgu?"                 | 6       |
      | "Vqopgixu,"                                         | 1       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu??"        | 6       |
      | "?"                                                 | 1       |
      | "null"                                              | 1       |
      | "%"                                                 | 1       |
      | "%G1"                                               | 1       |
      | "%-1"                                               | 1       |
      | "a,,b,,"                                            | 1       |
      | ";"                                                 | 1       |
      | "1.2.3"                                             | 1       |
      | "{""a"":"                                           | 1       |
      | "@"                                                 | 1       |

  @generated @rows-b0ff419b
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | text                                | outcome |
      | "V"                                 | 1       |
      | "Vqopgixu, tk"                      | 2       |
      | "Vqopgixu, tka"                     | 2       |
      | "Vqopgixu, tka, ac, ntpgaavb n, "   | 5       |
      | "Vqopgixu, tka, ac, ntpgaavb n, d"  | 6       |
      | "Vqopgixu, tka, ac, ntpgaavb n, df" | 6       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?Vqopgixu, tka, ac, ntpg" | 9       |
      | "Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?Vqopgixu, tka, ac, ntpga" | 9       |
      | "255"                               | 1       |
      | "256"                               | 1       |
      | "2147483647"                        | 1       |
      | "2147483648"                        | 1       |
      | "-2147483648"                       | 1       |
      | "9223372036854775807"               | 1       |
      | "9223372036854775808"               | 1       |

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

  @generated @rows-2949d540
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | text                                                 | outcome |
      | "éVqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?é"        | 6       |
      | "Vqopgixu, tka, ac, nétpgaavb n, dfgrhswgu?"         | 6       |
      | "é"                                                  | 1       |
      | "日Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?日"        | 6       |
      | "Vqopgixu, tka, ac, n日tpgaavb n, dfgrhswgu?"         | 6       |
      | "日"                                                  | 1       |
      | "<U+1F980>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+1F980>" | 6       |
      | "Vqopgixu, tka, ac, n<U+1F980>tpgaavb n, dfgrhswgu?" | 6       |
      | "<U+1F980>"                                          | 1       |
      | "e<U+0301>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?e<U+0301>" | 6       |
      | "Vqopgixu, tka, ac, ne<U+0301>tpgaavb n, dfgrhswgu?" | 6       |
      | "ß<U+FB01>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?ß<U+FB01>" | 6       |
      | "Vqopgixu, tka, ac, nß<U+FB01>tpgaavb n, dfgrhswgu?" | 6       |
      | "İVqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?İ"        | 6       |
      | "Vqopgixu, tka, ac, nİtpgaavb n, dfgrhswgu?"         | 6       |
      | "<U+212A>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+212A>" | 6       |
      | "Vqopgixu, tka, ac, n<U+212A>tpgaavb n, dfgrhswgu?"  | 6       |
      | "ıſVqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?ıſ"      | 6       |
      | "Vqopgixu, tka, ac, nıſtpgaavb n, dfgrhswgu?"        | 6       |
      | "ǆVqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?ǆ"        | 6       |
      | "Vqopgixu, tka, ac, nǆtpgaavb n, dfgrhswgu?"         | 6       |
      | "<U+2C5F><U+A7CF>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+2C5F><U+A7CF>" | 6       |
      | "Vqopgixu, tka, ac, n<U+2C5F><U+A7CF>tpgaavb n, dfgrhswgu?" | 6       |
      | "<U+0967>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+0967>" | 6       |
      | "<U+0967>"                                           | 1       |
      | "<U+FF11><U+FF21>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+FF11><U+FF21>" | 6       |
      | "<U+FF11><U+FF21>"                                   | 1       |
      | "<U+00A0>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+00A0>" | 6       |
      | "Vqopgixu, tka, ac, n<U+00A0>tpgaavb n, dfgrhswgu?"  | 6       |
      | "<U+2003>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+2003>" | 6       |
      | "Vqopgixu, tka, ac, n<U+2003>tpgaavb n, dfgrhswgu?"  | 6       |
      | "<U+0002>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+0002>" | 6       |
      | "Vqopgixu, tka, ac, n<U+0002>tpgaavb n, dfgrhswgu?"  | 6       |
      | "<U+001F>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+001F>" | 6       |
      | "Vqopgixu, tka, ac, n<U+001F>tpgaavb n, dfgrhswgu?"  | 6       |
      | "<U+0009><U+000B><U+000C>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+0009><U+000B><U+000C>" | 6       |
      | "Vqopgixu, tka, ac, n<U+0009><U+000B><U+000C>tpgaavb n, dfgrhswgu?" | 7       |
      | "<U+000D><U+000A>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+000D><U+000A>" | 6       |
      | "Vqopgixu, tka, ac, n<U+000D><U+000A>tpgaavb n, dfgrhswgu?" | 7       |
      | "<U+0085><U+2028>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+0085><U+2028>" | 6       |
      | "Vqopgixu, tka, ac, n<U+0085><U+2028>tpgaavb n, dfgrhswgu?" | 6       |
      | "<U+0000>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+0000>" | 6       |
      | "Vqopgixu, tka, ac, n<U+0000>tpgaavb n, dfgrhswgu?"  | 6       |
      | "<U+FEFF><U+FFFD>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+FEFF><U+FFFD>" | 6       |
      | "Vqopgixu, tka, ac, n<U+FEFF><U+FFFD>tpgaavb n, dfgrhswgu?" | 6       |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>Vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | 6       |
      | "Vqopgixu, tka, ac, n<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>tpgaavb n, dfgrhswgu?" | 6       |
      | "VQOPGIXU, TKA, AC, NTPGAAVB N, DFGRHSWGU?"          | 6       |
      | "vqopgixu, tka, ac, ntpgaavb n, dfgrhswgu?"          | 6       |
      | "Hello, World!"                                      | 2       |
      | "UPPER lower"                                        | 2       |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"               | 1       |
      | "/09:@AZ[`az{"                                       | 1       |
      | "Α1Σ ΑΣ-Α"                                           | 2       |
      | "café crème"                                         | 2       |
      | "a<U+000D>b"                                         | 2       |
      | "a%20b+c%C3%A9%e2%82%ac"                             | 1       |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                        | 1       |
      | "<U+003C>U+0041> \\n \\\|"                           | 3       |

  @generated @rows-90790681
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | text                                            | outcome |
      | "\\s+"                                          | 1       |
      | "Vqopgixu, tka, ac, n\\s+tpgaavb n, dfgrhswgu?" | 6       |

  @generated @rows-5435230d
  Scenario: Duplicate rows
    Then each row has its outcome:
      | text                | outcome |
      | "Drj tlezx arysos!" | 3       |
      | "Drj tlezx arysos!" | 3       |
      | "yvj j<U+000A>xsd<U+0009>irlaf<U+000A>ffndpzof<U+000A>suzeqalzl<U+000A>pxy  chyqn z xypuz ku p" | 12      |
      | "yvj j<U+000A>xsd<U+0009>irlaf<U+000A>ffndpzof<U+000A>suzeqalzl<U+000A>pxy  chyqn z xypuz ku p" | 12      |
      | null                | null    |
      | null                | null    |
      | "Drj tlezx arysos!" | 3       |

  @generated @rows-1135e223
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | text                | outcome |
      | null                | null    |
      | "Drj tlezx arysos!" | 3       |
      | null                | null    |
      | "yvj j<U+000A>xsd<U+0009>irlaf<U+000A>ffndpzof<U+000A>suzeqalzl<U+000A>pxy  chyqn z xypuz ku p" | 12      |
      | null                | null    |
      | "Mxstfsjz, auohxf, bemjbqr, btbqws xiodknei, o, ffduqtfaw ur meuffj utfd!" | 10      |
      | null                | null    |
      | " crdtuw<U+000A>vmmll<U+000A>qhsri  zjokdn no<U+0009>gojgxt bejrl  fa l " | 9       |
      | null                | null    |
      | "Qbtp mb, uidylm, ypahnnz gd vczuiqmk, vrfkqvrz, kmozdolyc, mm." | 9       |
