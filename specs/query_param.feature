Feature: (url STRING, name STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "url STRING, name STRING" that returns "STRING"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 613ceeabc3145f64822f7ecd5216a9cbea95343eb15d961a29da379499978ac0

  @generated @rows-3cf1c6e1
  Scenario: Typical values
    Then each row has its outcome:
      | url                                                    | name         | outcome      |
      | "https://oyof.org/search?page=91&q=alylxio%20lochxpndb&utm_source=o#ptyefkue" | "utm_source" | "o"          |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "q"          | "meuffjd"    |
      | "https://mvmmlkwnp.com/search?page=2&q=yjokdng#qgnjgw" | "q"          | "yjokdng"    |
      | "https://rjxrunez.com/search?lang=de&q=cywtb%20uitxxfhf&utm_source=guftdf" | "utm_source" | "guftdf"     |
      | "https://zevwjuy.com/search?q=hrdkij%20ulubc&utm_source=lrkfsr" | "utm_source" | "lrkfsr"     |
      | "https://www.qopgixuew.com/kawfaczu?utm_source=newsletter&utm_medium=email&utm_campaign=aavbi_2020" | "utm_source" | "newsletter" |

  @generated @rows-2b6db446
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | url      | name | outcome | why                        |
      | "?=&q=a" | "q"  | "a"     | UrlUdfs.scala:8: a branch  |
      | "?q=a#"  | "q"  | "a"     | UrlUdfs.scala:10: a branch |
      | "?&q=a"  | "q"  | "a"     | UrlUdfs.scala:13: a branch |
      | "?q="    | "q"  | null    | UrlUdfs.scala:13: a branch |

  @generated @rows-733eec49
  Scenario: Boundaries of its comparisons
    Then each row has its outcome:
      | url      | name | outcome | why                                     |
      | """?q=a" | "q"  | "a"     | UrlUdfs.scala:10: just below a boundary |
      | "$?q=a"  | "q"  | "a"     | UrlUdfs.scala:10: just above a boundary |

  @generated @rows-d7a4650d
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | url  | name | outcome |
      | null | "q"  | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | null | null    |
      | null | null | null    |
      | null | ""   | null    |
      | ""   | null | null    |

  @generated @rows-6150900c
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | url | name | outcome |
      | ""  | "q"  | null    |
      | " " | "q"  | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | ""   | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | " "  | null    |
      | ""  | ""   | null    |
      | " " | " "  | null    |
      | ""  | " "  | null    |

  @generated @rows-12ac353f
  Scenario: Malformed input
    Then each row has its outcome:
      | url                                                     | name      | outcome   |
      | "ttps://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qd" | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=m"                          | "q"       | "m"       |
      | "https://awhcu.org/search?q=mxuffjd&utm_source=fdefyz#qds" | "q"       | "mxuffjd" |
      | " https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds " | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+000A>" | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdsx" | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds0" | "q"       | "meuffjd" |
      | "https//awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "q"       | "meuffjd" |
      | "https:://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds:" | "q"       | "meuffjd" |
      | "://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds"   | "q"       | "meuffjd" |
      | "https:"                                                | "q"       | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyzqds" | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz##qds" | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds#" | "q"       | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#" | "q"       | "meuffjd" |
      | "%G1"                                                   | "q"       | null      |
      | "{""a"":"                                               | "q"       | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "qx"      | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "%G1"     | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "{""a"":" | null      |
      | " https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | " q"      | null      |
      | "https//awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "null"    | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyzqds" | "a,,b,,"  | null      |
      | "https://awhcu.org/search?q=mxuffjd&utm_source=fdefyz#qds" | " q"      | null      |

  @generated @rows-48ba87b2
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | url                                 | name                               | outcome   |
      | "h"                                 | "q"                                | null      |
      | "https://awhc"                      | "q"                                | null      |
      | "https://awhcu.org/search?q=meuf"   | "q"                                | "meuf"    |
      | "https://awhcu.org/search?q=meuff"  | "q"                                | "meuff"   |
      | "https://awhcu.org/search?q=meuffj" | "q"                                | "meuffj"  |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdshttps://" | "q"                                | "meuffjd" |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdshttps://a" | "q"                                | "meuffjd" |
      | "255"                               | "q"                                | null      |
      | "2147483647"                        | "q"                                | null      |
      | "-2147483648"                       | "q"                                | null      |
      | "9223372036854775808"               | "q"                                | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "qqqqqqqqqqqqq"                    | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq" | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq" | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "255"                              | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "2147483647"                       | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "-2147483648"                      | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "9223372036854775808"              | null      |
      | "https://awhcu"                     | "qqqqqqqqqqqqq"                    | null      |
      | "https://awhcu.org/search?q=meuff"  | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq" | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdshttps://" | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq" | null      |
      | "255"                               | "255"                              | null      |
      | "2147483647"                        | "2147483647"                       | null      |
      | "-2147483648"                       | "-2147483648"                      | null      |
      | "9223372036854775808"               | "9223372036854775808"              | null      |
      | "https://awhc"                      | "qqqqqqqqqqqqq"                    | null      |
      | "https://awhcu.org/search?q=meuf"   | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq" | null      |

  @generated @rows-fbbb2b8c
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | url         | name        | outcome |
      | "0"         | "q"         | null    |
      | "-0"        | "q"         | null    |
      | "+7"        | "q"         | null    |
      | "-1"        | "q"         | null    |
      | "007"       | "q"         | null    |
      | "-"         | "q"         | null    |
      | "NaN"       | "q"         | null    |
      | "2.5f"      | "q"         | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "0"         | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "-0"        | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "+7"        | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "-1"        | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "007"       | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "NaN"       | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "-Infinity" | null    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "2.5f"      | null    |
      | "0"         | "0"         | null    |
      | "-0"        | "-0"        | null    |
      | "+7"        | "+7"        | null    |
      | "-1"        | "-1"        | null    |
      | "-"         | "-"         | null    |
      | "NaN"       | "NaN"       | null    |
      | "-Infinity" | "-Infinity" | null    |
      | "2.5f"      | "2.5f"      | null    |
      | "0"         | "-0"        | null    |
      | "-0"        | "+7"        | null    |
      | "-1"        | "007"       | null    |

  @generated @rows-4072e7b8
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | url                      | name                  | outcome                           |
      | "éhttps://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdsé" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=méeuffjd&utm_source=fdefyz#qds" | "q"                   | "méeuffjd"                        |
      | "é"                      | "q"                   | null                              |
      | "日https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds日" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m日euffjd&utm_source=fdefyz#qds" | "q"                   | "m日euffjd"                        |
      | "<U+1F980>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+1F980>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+1F980>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+1F980>euffjd"                |
      | "e<U+0301>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdse<U+0301>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=me<U+0301>euffjd&utm_source=fdefyz#qds" | "q"                   | "me<U+0301>euffjd"                |
      | "ß<U+FB01>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdsß<U+FB01>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=mß<U+FB01>euffjd&utm_source=fdefyz#qds" | "q"                   | "mß<U+FB01>euffjd"                |
      | "İhttps://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdsİ" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=mİeuffjd&utm_source=fdefyz#qds" | "q"                   | "mİeuffjd"                        |
      | "<U+212A>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+212A>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+212A>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+212A>euffjd"                 |
      | "ıſhttps://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdsıſ" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=mıſeuffjd&utm_source=fdefyz#qds" | "q"                   | "mıſeuffjd"                       |
      | "ǆhttps://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qdsǆ" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=mǆeuffjd&utm_source=fdefyz#qds" | "q"                   | "mǆeuffjd"                        |
      | "<U+2C5F><U+A7CF>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+2C5F><U+A7CF>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+2C5F><U+A7CF>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+2C5F><U+A7CF>euffjd"         |
      | "<U+0967>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+0967>" | "q"                   | "meuffjd"                         |
      | "<U+FF11><U+FF21>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+FF11><U+FF21>" | "q"                   | "meuffjd"                         |
      | "<U+00A0>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+00A0>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+00A0>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+00A0>euffjd"                 |
      | "<U+2003>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+2003>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+2003>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+2003>euffjd"                 |
      | "<U+0002>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+0002>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+0002>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+0002>euffjd"                 |
      | "<U+001F>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+001F>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+001F>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+001F>euffjd"                 |
      | "<U+0009><U+000B><U+000C>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+0009><U+000B><U+000C>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+0009><U+000B><U+000C>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+0009><U+000B><U+000C>euffjd" |
      | "<U+000D><U+000A>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+000D><U+000A>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+000D><U+000A>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+000D><U+000A>euffjd"         |
      | "<U+0085><U+2028>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+0085><U+2028>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+0085><U+2028>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+0085><U+2028>euffjd"         |
      | "<U+0000>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+0000>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+0000>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+0000>euffjd"                 |
      | "<U+FEFF><U+FFFD>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+FEFF><U+FFFD>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+FEFF><U+FFFD>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+FEFF><U+FFFD>euffjd"         |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "q"                   | "meuffjd"                         |
      | "https://awhcu.org/search?q=m<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>euffjd&utm_source=fdefyz#qds" | "q"                   | "m<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>euffjd" |
      | "a%20b+c%C3%A9%e2%82%ac" | "q"                   | null                              |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "ß<U+FB01>qß<U+FB01>" | null                              |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "<U+0967>"            | null                              |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "<U+000D><U+000A>q"   | null                              |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "/09:@AZ[`az{"        | null                              |
      | "https://awhcu.org/search?q=m<U+1F980>euffjd&utm_source=fdefyz#qds" | "<U+1F980>q"          | null                              |
      | "https://awhcu.org/search?q=mǆeuffjd&utm_source=fdefyz#qds" | "ǆq"                  | null                              |
      | "https://awhcu.org/search?q=m<U+001F>euffjd&utm_source=fdefyz#qds" | "<U+001F>q"           | null                              |
      | "HTTPS://AWHCU.ORG/SEARCH?Q=MEUFFJD&UTM_SOURCE=FDEFYZ#QDS" | "Q"                   | "MEUFFJD"                         |
      | "Hello, World!"          | "Hello, World!"       | null                              |
      | "<U+FF21>"               | "<U+1F980>"           | null                              |

  @generated @rows-19b6b89b
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | url                                       | name                                     | outcome      |
      | "\\?"                                     | "q"                                      | null         |
      | "https://awhcu.org/search?q=m\\?euffjd&utm_source=fdefyz#qds" | "q"                                      | "m\\?euffjd" |
      | "="                                       | "q"                                      | null         |
      | "https://awhcu.org/search?q=m=euffjd&utm_source=fdefyz#qds" | "q"                                      | "m=euffjd"   |
      | "htt"                                     | "q"                                      | null         |
      | "https://awhcu.org/search?q=meuffjd&ut"   | "q"                                      | "meuffjd"    |
      | "https://awhcu.org/search?q=meuffjd&utm"  | "q"                                      | "meuffjd"    |
      | "https://awhcu.org/search?q=meuffjd&utm_" | "q"                                      | "meuffjd"    |
      | "https://awhcu.org/search?q=meuffjd"      | "q"                                      | "meuffjd"    |
      | "https://awhcu.org/search?q=meuffjd&"     | "q"                                      | "meuffjd"    |
      | "https://awhcu.org/search?q=meuffjd&u"    | "q"                                      | "meuffjd"    |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "\\?q"                                   | null         |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "="                                      | null         |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "qq"                                     | null         |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"  | null         |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq" | null         |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"     | null         |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"   | null         |
      | "\\?"                                     | "\\?"                                    | null         |
      | "="                                       | "="                                      | null         |
      | "ht"                                      | "qq"                                     | null         |
      | "htt"                                     | "qqq"                                    | null         |
      | "https://awhcu.org/search?q=meuffjd&utm"  | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq" | null         |
      | "https://awhcu.org/search?q=meuffjd"      | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"     | null         |
      | "https://awhcu.org/search?q=meuffjd&"     | "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"    | null         |
      | "\\?"                                     | "\\?q"                                   | null         |
      | "="                                       | "=q"                                     | null         |

  @generated @rows-2258fb9d
  Scenario: Duplicate rows
    Then each row has its outcome:
      | url | name           | outcome |
      | "https://oyof.org/search?page=91&q=alylxio%20lochxpndb&utm_source=o#ptyefkue" | "utm_source"   | "o"     |
      | "https://oyof.org/search?page=91&q=alylxio%20lochxpndb&utm_source=o#ptyefkue" | "utm_source"   | "o"     |
      | "https://rjacm.com/ezxiqa/ysosaty/hxujw?utm_source=google&utm_medium=cpc" | "utm_campaign" | null    |
      | "https://rjacm.com/ezxiqa/ysosaty/hxujw?utm_source=google&utm_medium=cpc" | "utm_campaign" | null    |
      | "https://oyof.org/search?page=91&q=alylxio%20lochxpndb&utm_source=o#ptyefkue" | "utm_source"   | "o"     |

  @generated @rows-bfc5ff61
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | url                                                    | name           | outcome   |
      | "https://rjacm.com/ezxiqa/ysosaty/hxujw?utm_source=google&utm_medium=cpc" | "utm_campaign" | null      |
      | "https://oyof.org/search?page=91&q=alylxio%20lochxpndb&utm_source=o#ptyefkue" | "utm_source"   | "o"       |
      | "https://rjacm.com/ezxiqa/ysosaty/hxujw?utm_source=google&utm_medium=cpc" | "utm_campaign" | null      |
      | "https://awhcu.org/search?q=meuffjd&utm_source=fdefyz#qds" | "q"            | "meuffjd" |
      | "https://rjacm.com/ezxiqa/ysosaty/hxujw?utm_source=google&utm_medium=cpc" | "utm_campaign" | null      |
      | "https://mvmmlkwnp.com/search?page=2&q=yjokdng#qgnjgw" | "q"            | "yjokdng" |
