Feature: (left STRING, right STRING) -> INT
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 1
    And a function of "left STRING, right STRING" that returns "INT"
    And outcomes from JDK 17.0.15 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 47cb6f10eb48d9cf0d9234d7e8b303c9e222e44ec22b75048f0a52815733810b

  @generated @rows-e2e38164
  Scenario: Typical values
    Then each row has its outcome:
      | left                  | right                    | outcome |
      | "Drja Ctlezxi"        | "Aysosat I. Hujwbbixhwr" | 19      |
      | "Mqlaf Vefmcoyoft"    | "Ryepalyl I. Oxlochxpnd" | 19      |
      | "Dwxpty Ekueb"        | "Mjmu S. Tsjzj"          | 12      |
      | "Aohxfytb Ejbqrso"    | "Tqw L. Xiodkneinao"     | 17      |
      | "Fdütf Ahcurmpmeuf"   | "Jkut Dfyzr"             | 14      |
      | "Dtvrvmvm Mkwnphr"    | "Iryjo Dgfmopqg"         | 14      |
      | "Gtfmbdjqk Jfaca"     | "Teqhbtpj Dbzquid"       | 14      |
      | "Mrypahn Nlfgdauvczu" | "Qkquvr Kvrzozkmo"       | 18      |

  @generated @rows-56fe7f94
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | left               | right            | outcome |
      | null               | "Iryjo Dgfmopqg" | null    |
      | "Dtvrvmvm Mkwnphr" | null             | null    |
      | null               | null             | null    |

  @generated @rows-ed1255d4
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | left               | right            | outcome |
      | ""                 | "Iryjo Dgfmopqg" | 14      |
      | " "                | "Iryjo Dgfmopqg" | 13      |
      | "Dtvrvmvm Mkwnphr" | ""               | 16      |
      | "Dtvrvmvm Mkwnphr" | " "              | 15      |
      | ""                 | ""               | 0       |
      | " "                | " "              | 0       |
      | ""                 | " "              | 1       |

  @generated @rows-0cc196fa
  Scenario: Malformed input
    Then each row has its outcome:
      | left                       | right                    | outcome |
      | "tvrvmvm Mkwnphr"          | "Iryjo Dgfmopqg"         | 13      |
      | "Dtvrvmvm Mkwnph"          | "Iryjo Dgfmopqg"         | 14      |
      | "Dtvrvmvm"                 | "Iryjo Dgfmopqg"         | 13      |
      | "DtvrvmvmxMkwnphr"         | "Iryjo Dgfmopqg"         | 14      |
      | " Dtvrvmvm Mkwnphr"        | "Iryjo Dgfmopqg"         | 15      |
      | "Dtvrvmvm Mkwnphr "        | "Iryjo Dgfmopqg"         | 15      |
      | "Dtvrvmvm Mkwnphr<U+000A>" | "Iryjo Dgfmopqg"         | 15      |
      | "Dtvrvmvm Mkwnphr0"        | "Iryjo Dgfmopqg"         | 15      |
      | "DtvrvmvmMkwnphr"          | "Iryjo Dgfmopqg"         | 14      |
      | "Dtvrvmvm  Mkwnphr"        | "Iryjo Dgfmopqg"         | 14      |
      | " Mkwnphr"                 | "Iryjo Dgfmopqg"         | 12      |
      | "Dtvrvmvm "                | "Iryjo Dgfmopqg"         | 13      |
      | "null"                     | "Iryjo Dgfmopqg"         | 14      |
      | "?"                        | "Iryjo Dgfmopqg"         | 14      |
      | "%G1"                      | "Iryjo Dgfmopqg"         | 14      |
      | "%-1"                      | "Iryjo Dgfmopqg"         | 14      |
      | "a,,b,,"                   | "Iryjo Dgfmopqg"         | 14      |
      | ";"                        | "Iryjo Dgfmopqg"         | 14      |
      | "1.2.3"                    | "Iryjo Dgfmopqg"         | 14      |
      | "{""a"":"                  | "Iryjo Dgfmopqg"         | 14      |
      | "@"                        | "Iryjo Dgfmopqg"         | 14      |
      | "Dtvrvmvm Mkwnphr"         | "Iryjo Dgfmopq"          | 14      |
      | "Dtvrvmvm Mkwnphr"         | "Iryjo D"                | 14      |
      | "Dtvrvmvm Mkwnphr"         | "Iryjo Dxfmopqg"         | 14      |
      | "Dtvrvmvm Mkwnphr"         | " Iryjo Dgfmopqg"        | 14      |
      | "Dtvrvmvm Mkwnphr"         | "Iryjo Dgfmopqg "        | 15      |
      | "Dtvrvmvm Mkwnphr"         | "Iryjo Dgfmopqg<U+000A>" | 15      |
      | "Dtvrvmvm Mkwnphr"         | "Iryjo Dgfmopqgx"        | 15      |
      | "Dtvrvmvm Mkwnphr"         | "IryjoDgfmopqg"          | 14      |
      | "Dtvrvmvm Mkwnphr"         | "Iryjo  Dgfmopqg"        | 14      |
      | "Dtvrvmvm Mkwnphr"         | " Dgfmopqg"              | 14      |
      | "Dtvrvmvm Mkwnphr"         | "Iryjo "                 | 14      |
      | "Dtvrvmvm Mkwnphr"         | "null"                   | 15      |
      | "Dtvrvmvm Mkwnphr"         | "?"                      | 16      |
      | "Dtvrvmvm Mkwnphr"         | "%"                      | 16      |
      | "Dtvrvmvm Mkwnphr"         | "%-1"                    | 16      |
      | "Dtvrvmvm Mkwnphr"         | "a,,b,,"                 | 16      |
      | "Dtvrvmvm Mkwnphr"         | ";"                      | 16      |
      | "Dtvrvmvm Mkwnphr"         | "1.2.3"                  | 16      |
      | "Dtvrvmvm Mkwnphr"         | "{""a"":"                | 16      |
      | "Dtvrvmvm Mkwnphr"         | "@"                      | 16      |
      | "tvrvmvm Mkwnphr"          | "ryjo Dgfmopqg"          | 13      |
      | "Dtvrvmvm"                 | "Iryjo D"                | 8       |
      | "DtvrvmvmxMkwnphr"         | "Iryjo Dxfmopqg"         | 14      |
      | " Dtvrvmvm Mkwnphr"        | " Iryjo Dgfmopqg"        | 14      |
      | "Dtvrvmvm Mkwnphr "        | "Iryjo Dgfmopqg "        | 14      |
      | "Dtvrvmvm Mkwnphr<U+000A>" | "Iryjo Dgfmopqg<U+000A>" | 14      |
      | "Dtvrvmvm Mkwnphrx"        | "Iryjo Dgfmopqgx"        | 14      |
      | "Dtvrvmvm Mkwnphr0"        | "Iryjo Dgfmopqg0"        | 14      |
      | "Dtvrvmvm  Mkwnphr"        | "Iryjo  Dgfmopqg"        | 14      |
      | " Mkwnphr"                 | " Dgfmopqg"              | 7       |
      | "Dtvrvmvm "                | "Iryjo "                 | 7       |
      | "null"                     | "null"                   | 0       |
      | "?"                        | "?"                      | 0       |
      | "%"                        | "%"                      | 0       |
      | "%G1"                      | "%G1"                    | 0       |
      | "a,,b,,"                   | "a,,b,,"                 | 0       |
      | ";"                        | ";"                      | 0       |
      | "1.2.3"                    | "1.2.3"                  | 0       |
      | "{""a"":"                  | "{""a"":"                | 0       |
      | "@"                        | "@"                      | 0       |
      | "tvrvmvm Mkwnphr"          | "Iryjo Dgfmopq"          | 13      |
      | "Dtvrvmvm Mkwnph"          | "Iryjo D"                | 13      |
      | "DtvrvmvmxMkwnphr"         | " Iryjo Dgfmopqg"        | 14      |

  @generated @rows-c581e155
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | left                                | right                               | outcome |
      | "D"                                 | "Iryjo Dgfmopqg"                    | 13      |
      | "Dtvrvmvm Mkw"                      | "Iryjo Dgfmopqg"                    | 13      |
      | "Dtvrvmvm Mkwn"                     | "Iryjo Dgfmopqg"                    | 14      |
      | "Dtvrvmvm MkwnphrDtvrvmvm Mkwnph"   | "Iryjo Dgfmopqg"                    | 27      |
      | "Dtvrvmvm MkwnphrDtvrvmvm Mkwnphr"  | "Iryjo Dgfmopqg"                    | 27      |
      | "Dtvrvmvm MkwnphrDtvrvmvm MkwnphrD" | "Iryjo Dgfmopqg"                    | 28      |
      | "Dtvrvmvm MkwnphrDtvrvmvm MkwnphrDtvrvmvm MkwnphrDtvrvmvm Mkwnphr" | "Iryjo Dgfmopqg"                    | 59      |
      | "Dtvrvmvm MkwnphrDtvrvmvm MkwnphrDtvrvmvm MkwnphrDtvrvmvm MkwnphrD" | "Iryjo Dgfmopqg"                    | 60      |
      | "255"                               | "Iryjo Dgfmopqg"                    | 14      |
      | "256"                               | "Iryjo Dgfmopqg"                    | 14      |
      | "2147483647"                        | "Iryjo Dgfmopqg"                    | 14      |
      | "2147483648"                        | "Iryjo Dgfmopqg"                    | 14      |
      | "-2147483648"                       | "Iryjo Dgfmopqg"                    | 14      |
      | "9223372036854775807"               | "Iryjo Dgfmopqg"                    | 19      |
      | "9223372036854775808"               | "Iryjo Dgfmopqg"                    | 19      |
      | "Dtvrvmvm Mkwnphr"                  | "I"                                 | 16      |
      | "Dtvrvmvm Mkwnphr"                  | "Iryjo Dgfmop"                      | 14      |
      | "Dtvrvmvm Mkwnphr"                  | "Iryjo DgfmopqgIryjo DgfmopqgIry"   | 27      |
      | "Dtvrvmvm Mkwnphr"                  | "Iryjo DgfmopqgIryjo DgfmopqgIryj"  | 28      |
      | "Dtvrvmvm Mkwnphr"                  | "Iryjo DgfmopqgIryjo DgfmopqgIryjo" | 29      |
      | "Dtvrvmvm Mkwnphr"                  | "Iryjo DgfmopqgIryjo DgfmopqgIryjo DgfmopqgIryjo DgfmopqgIryjo Dg" | 57      |
      | "Dtvrvmvm Mkwnphr"                  | "Iryjo DgfmopqgIryjo DgfmopqgIryjo DgfmopqgIryjo DgfmopqgIryjo Dgf" | 58      |
      | "Dtvrvmvm Mkwnphr"                  | "255"                               | 16      |
      | "Dtvrvmvm Mkwnphr"                  | "256"                               | 16      |
      | "Dtvrvmvm Mkwnphr"                  | "2147483647"                        | 16      |
      | "Dtvrvmvm Mkwnphr"                  | "2147483648"                        | 16      |
      | "Dtvrvmvm Mkwnphr"                  | "-2147483648"                       | 16      |
      | "Dtvrvmvm Mkwnphr"                  | "9223372036854775807"               | 19      |
      | "Dtvrvmvm Mkwnphr"                  | "9223372036854775808"               | 19      |
      | "D"                                 | "I"                                 | 1       |
      | "Dtvrvmvm Mkw"                      | "Iryjo Dgfmop"                      | 12      |
      | "Dtvrvmvm Mkwn"                     | "Iryjo Dgfmopq"                     | 13      |
      | "Dtvrvmvm MkwnphrDtvrvmvm Mkwnph"   | "Iryjo DgfmopqgIryjo DgfmopqgIry"   | 29      |
      | "Dtvrvmvm MkwnphrDtvrvmvm Mkwnphr"  | "Iryjo DgfmopqgIryjo DgfmopqgIryj"  | 30      |
      | "Dtvrvmvm MkwnphrDtvrvmvm MkwnphrD" | "Iryjo DgfmopqgIryjo DgfmopqgIryjo" | 31      |
      | "Dtvrvmvm MkwnphrDtvrvmvm MkwnphrDtvrvmvm MkwnphrDtvrvmvm Mkwnphr" | "Iryjo DgfmopqgIryjo DgfmopqgIryjo DgfmopqgIryjo DgfmopqgIryjo Dg" | 60      |
      | "Dtvrvmvm MkwnphrDtvrvmvm MkwnphrDtvrvmvm MkwnphrDtvrvmvm MkwnphrD" | "Iryjo DgfmopqgIryjo DgfmopqgIryjo DgfmopqgIryjo DgfmopqgIryjo Dgf" | 61      |
      | "255"                               | "255"                               | 0       |
      | "256"                               | "256"                               | 0       |
      | "2147483647"                        | "2147483647"                        | 0       |
      | "2147483648"                        | "2147483648"                        | 0       |
      | "-2147483648"                       | "-2147483648"                       | 0       |
      | "9223372036854775807"               | "9223372036854775807"               | 0       |
      | "9223372036854775808"               | "9223372036854775808"               | 0       |
      | "D"                                 | "Iryjo Dgfmop"                      | 11      |
      | "Dtvrvmvm Mkw"                      | "Iryjo Dgfmopq"                     | 13      |
      | "Dtvrvmvm Mkwn"                     | "Iryjo DgfmopqgIryjo DgfmopqgIry"   | 28      |
      | "Dtvrvmvm MkwnphrDtvrvmvm Mkwnph"   | "Iryjo DgfmopqgIryjo DgfmopqgIryj"  | 30      |

  @generated @rows-7958002c
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | left               | right            | outcome |
      | "0"                | "Iryjo Dgfmopqg" | 14      |
      | "-0"               | "Iryjo Dgfmopqg" | 14      |
      | "+7"               | "Iryjo Dgfmopqg" | 14      |
      | "-1"               | "Iryjo Dgfmopqg" | 14      |
      | "007"              | "Iryjo Dgfmopqg" | 14      |
      | "-"                | "Iryjo Dgfmopqg" | 14      |
      | "NaN"              | "Iryjo Dgfmopqg" | 14      |
      | "-Infinity"        | "Iryjo Dgfmopqg" | 13      |
      | "2.5f"             | "Iryjo Dgfmopqg" | 13      |
      | "Dtvrvmvm Mkwnphr" | "0"              | 16      |
      | "Dtvrvmvm Mkwnphr" | "-0"             | 16      |
      | "Dtvrvmvm Mkwnphr" | "+7"             | 16      |
      | "Dtvrvmvm Mkwnphr" | "-1"             | 16      |
      | "Dtvrvmvm Mkwnphr" | "007"            | 16      |
      | "Dtvrvmvm Mkwnphr" | "-"              | 16      |
      | "Dtvrvmvm Mkwnphr" | "NaN"            | 16      |
      | "Dtvrvmvm Mkwnphr" | "-Infinity"      | 15      |
      | "Dtvrvmvm Mkwnphr" | "2.5f"           | 16      |
      | "0"                | "0"              | 0       |
      | "-0"               | "-0"             | 0       |
      | "+7"               | "+7"             | 0       |
      | "-1"               | "-1"             | 0       |
      | "007"              | "007"            | 0       |
      | "-"                | "-"              | 0       |
      | "NaN"              | "NaN"            | 0       |
      | "-Infinity"        | "-Infinity"      | 0       |
      | "2.5f"             | "2.5f"           | 0       |
      | "0"                | "-0"             | 1       |
      | "-0"               | "+7"             | 2       |
      | "+7"               | "-1"             | 2       |
      | "-1"               | "007"            | 3       |

  @generated @rows-a7509462
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | left                                               | right                                            | outcome |
      | "éDtvrvmvm Mkwnphré"                               | "Iryjo Dgfmopqg"                                 | 16      |
      | "é"                                                | "Iryjo Dgfmopqg"                                 | 14      |
      | "日"                                                | "Iryjo Dgfmopqg"                                 | 14      |
      | "<U+1F980>"                                        | "Iryjo Dgfmopqg"                                 | 14      |
      | "ß<U+FB01>Dtvrvmvm Mkwnphrß<U+FB01>"               | "Iryjo Dgfmopqg"                                 | 18      |
      | "Dtvrvmvmİ Mkwnphr"                                | "Iryjo Dgfmopqg"                                 | 15      |
      | "ıſDtvrvmvm Mkwnphrıſ"                             | "Iryjo Dgfmopqg"                                 | 18      |
      | "Dtvrvmvmǆ Mkwnphr"                                | "Iryjo Dgfmopqg"                                 | 15      |
      | "Dtvrvmvm<U+2C5F><U+A7CF> Mkwnphr"                 | "Iryjo Dgfmopqg"                                 | 16      |
      | "<U+FF11><U+FF21>Dtvrvmvm Mkwnphr<U+FF11><U+FF21>" | "Iryjo Dgfmopqg"                                 | 18      |
      | "Dtvrvmvm<U+00A0> Mkwnphr"                         | "Iryjo Dgfmopqg"                                 | 15      |
      | "<U+0002>Dtvrvmvm Mkwnphr<U+0002>"                 | "Iryjo Dgfmopqg"                                 | 16      |
      | "Dtvrvmvm<U+001F> Mkwnphr"                         | "Iryjo Dgfmopqg"                                 | 15      |
      | "<U+000D><U+000A>Dtvrvmvm Mkwnphr<U+000D><U+000A>" | "Iryjo Dgfmopqg"                                 | 18      |
      | "Dtvrvmvm<U+0085><U+2028> Mkwnphr"                 | "Iryjo Dgfmopqg"                                 | 16      |
      | "Dtvrvmvm<U+0000> Mkwnphr"                         | "Iryjo Dgfmopqg"                                 | 15      |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>Dtvrvmvm Mkwnphr<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "Iryjo Dgfmopqg"                                 | 31      |
      | "dtvrvmvm mkwnphr"                                 | "Iryjo Dgfmopqg"                                 | 14      |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"             | "Iryjo Dgfmopqg"                                 | 33      |
      | "café crème"                                       | "Iryjo Dgfmopqg"                                 | 12      |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                      | "Iryjo Dgfmopqg"                                 | 27      |
      | "Dtvrvmvm Mkwnphr"                                 | "Iryjo Dégfmopqg"                                | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "日Iryjo Dgfmopqg日"                               | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+1F980>Iryjo Dgfmopqg<U+1F980>"               | 16      |
      | "Dtvrvmvm Mkwnphr"                                 | "e<U+0301>Iryjo Dgfmopqge<U+0301>"               | 16      |
      | "Dtvrvmvm Mkwnphr"                                 | "Iryjo Dß<U+FB01>gfmopqg"                        | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+212A>Iryjo Dgfmopqg<U+212A>"                 | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "Iryjo Dıſgfmopqg"                               | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+2C5F><U+A7CF>Iryjo Dgfmopqg<U+2C5F><U+A7CF>" | 16      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+0967>Iryjo Dgfmopqg<U+0967>"                 | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+FF11><U+FF21>"                               | 16      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+2003>Iryjo Dgfmopqg<U+2003>"                 | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "Iryjo D<U+0002>gfmopqg"                         | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+0009><U+000B><U+000C>Iryjo Dgfmopqg<U+0009><U+000B><U+000C>" | 18      |
      | "Dtvrvmvm Mkwnphr"                                 | "Iryjo D<U+000D><U+000A>gfmopqg"                 | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+0000>Iryjo Dgfmopqg<U+0000>"                 | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+FEFF><U+FFFD>Iryjo Dgfmopqg<U+FEFF><U+FFFD>" | 16      |
      | "Dtvrvmvm Mkwnphr"                                 | "Iryjo D<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>gfmopqg" | 21      |
      | "Dtvrvmvm Mkwnphr"                                 | "Hello, World!"                                  | 15      |
      | "Dtvrvmvm Mkwnphr"                                 | "/09:@AZ[`az{"                                   | 16      |
      | "Dtvrvmvm Mkwnphr"                                 | "a<U+000D>b"                                     | 16      |
      | "Dtvrvmvm Mkwnphr"                                 | "<U+003C>U+0041> \\n \\\|"                       | 14      |
      | "é"                                                | "é"                                              | 0       |
      | "Dtvrvmvm日 Mkwnphr"                                | "Iryjo D日gfmopqg"                                | 15      |
      | "Dtvrvmvm<U+1F980> Mkwnphr"                        | "Iryjo D<U+1F980>gfmopqg"                        | 15      |
      | "Dtvrvmvme<U+0301> Mkwnphr"                        | "Iryjo De<U+0301>gfmopqg"                        | 15      |
      | "İDtvrvmvm Mkwnphrİ"                               | "İIryjo Dgfmopqgİ"                               | 14      |
      | "Dtvrvmvm<U+212A> Mkwnphr"                         | "Iryjo D<U+212A>gfmopqg"                         | 15      |
      | "ǆDtvrvmvm Mkwnphrǆ"                               | "ǆIryjo Dgfmopqgǆ"                               | 14      |
      | "Dtvrvmvm<U+2C5F><U+A7CF> Mkwnphr"                 | "Iryjo D<U+2C5F><U+A7CF>gfmopqg"                 | 15      |
      | "<U+0967>"                                         | "<U+0967>"                                       | 0       |
      | "<U+00A0>Dtvrvmvm Mkwnphr<U+00A0>"                 | "<U+00A0>Iryjo Dgfmopqg<U+00A0>"                 | 14      |
      | "Dtvrvmvm<U+2003> Mkwnphr"                         | "Iryjo D<U+2003>gfmopqg"                         | 15      |
      | "<U+001F>Dtvrvmvm Mkwnphr<U+001F>"                 | "<U+001F>Iryjo Dgfmopqg<U+001F>"                 | 14      |
      | "Dtvrvmvm<U+0009><U+000B><U+000C> Mkwnphr"         | "Iryjo D<U+0009><U+000B><U+000C>gfmopqg"         | 15      |
      | "<U+0085><U+2028>Dtvrvmvm Mkwnphr<U+0085><U+2028>" | "<U+0085><U+2028>Iryjo Dgfmopqg<U+0085><U+2028>" | 14      |
      | "Dtvrvmvm<U+0000> Mkwnphr"                         | "Iryjo D<U+0000>gfmopqg"                         | 15      |
      | "Dtvrvmvm<U+FEFF><U+FFFD> Mkwnphr"                 | "Iryjo D<U+FEFF><U+FFFD>gfmopqg"                 | 15      |
      | "DTVRVMVM MKWNPHR"                                 | "IRYJO DGFMOPQG"                                 | 14      |
      | "UPPER lower"                                      | "UPPER lower"                                    | 0       |
      | "Α1Σ ΑΣ-Α"                                         | "Α1Σ ΑΣ-Α"                                       | 0       |
      | "a%20b+c%C3%A9%e2%82%ac"                           | "a%20b+c%C3%A9%e2%82%ac"                         | 0       |
      | "éDtvrvmvm Mkwnphré"                               | "Iryjo Dégfmopqg"                                | 17      |
      | "日Dtvrvmvm Mkwnphr日"                               | "Iryjo D日gfmopqg"                                | 17      |

  @generated @rows-d52125cf
  Scenario: Duplicate rows
    Then each row has its outcome:
      | left               | right                    | outcome |
      | "Drja Ctlezxi"     | "Aysosat I. Hujwbbixhwr" | 19      |
      | "Drja Ctlezxi"     | "Aysosat I. Hujwbbixhwr" | 19      |
      | "Mqlaf Vefmcoyoft" | "Ryepalyl I. Oxlochxpnd" | 19      |
      | "Mqlaf Vefmcoyoft" | "Ryepalyl I. Oxlochxpnd" | 19      |
      | null               | "Iryjo Dgfmopqg"         | null    |
      | null               | "Iryjo Dgfmopqg"         | null    |
      | "Drja Ctlezxi"     | "Aysosat I. Hujwbbixhwr" | 19      |

  @generated @rows-8067ac81
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | left                | right                    | outcome |
      | null                | "Iryjo Dgfmopqg"         | null    |
      | "Drja Ctlezxi"      | "Aysosat I. Hujwbbixhwr" | 19      |
      | null                | "Iryjo Dgfmopqg"         | null    |
      | "Mqlaf Vefmcoyoft"  | "Ryepalyl I. Oxlochxpnd" | 19      |
      | null                | "Iryjo Dgfmopqg"         | null    |
      | "Dwxpty Ekueb"      | "Mjmu S. Tsjzj"          | 12      |
      | null                | "Iryjo Dgfmopqg"         | null    |
      | "Aohxfytb Ejbqrso"  | "Tqw L. Xiodkneinao"     | 17      |
      | null                | "Iryjo Dgfmopqg"         | null    |
      | "Fdütf Ahcurmpmeuf" | "Jkut Dfyzr"             | 14      |
