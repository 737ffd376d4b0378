Feature: (url STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "url STRING" that returns "STRING"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 564c7ecac18d0bcdea714fed3a8c5866410021e99ff943d734f2588a41fa102d

  @generated @rows-e5f395e1
  Scenario: Typical values
    Then each row has its outcome:
      | url                                                 | outcome                                   |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"                   | "https://frja.com/tlezxi"                 |
      | "https%3A%2F%2Fysosatyi.com%2Fujwbbixhw"            | "https://ysosatyi.com/ujwbbixhw"          |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoy"                 | "https://miqlafvw.com/mcoy"               |
      | "https%3A%2F%2Fyrtyepaly.com%2Fiowxlochx%2Fndbydow" | "https://yrtyepaly.com/iowxlochx/ndbydow" |
      | "/search?q=yefkueb+jmu%20tfsjzj&page=7"             | "/search?q=yefkueb jmu tfsjzj&page=7"     |
      | "https%3A%2F%2Fohxfytbem.com%2Fqrs%2Fbtbqws"        | "https://ohxfytbem.com/qrs/btbqws"        |

  @generated @rows-b1b958e6
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | url  | outcome                                   | why                             |
      | ""   | ""                                        | UrlDecode.java:6: a branch      |
      | null | null                                      | UrlDecode.java:11: a branch     |
      | "%"  | throws java.lang.IllegalArgumentException | throws IllegalArgumentException |

  @generated @rows-cd0e26d8
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | url | outcome |
      | " " | " "     |

  @generated @rows-22ac50a8
  Scenario: Malformed input
    Then each row has its outcome:
      | url                                         | outcome                                   |
      | "ttps%3A%2F%2Fmiqlafvw.com%2Fmcoy"          | "ttps://miqlafvw.com/mcoy"                |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmco"          | "https://miqlafvw.com/mco"                |
      | "https%3A%2F%2Fmi"                          | "https://mi"                              |
      | "https%3A%2F%2Fmixlafvw.com%2Fmcoy"         | "https://mixlafvw.com/mcoy"               |
      | " https%3A%2F%2Fmiqlafvw.com%2Fmcoy"        | " https://miqlafvw.com/mcoy"              |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoy "        | "https://miqlafvw.com/mcoy "              |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+000A>" | "https://miqlafvw.com/mcoy<U+000A>"       |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoyx"        | "https://miqlafvw.com/mcoyx"              |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoy0"        | "https://miqlafvw.com/mcoy0"              |
      | "https3A%2F%2Fmiqlafvw.com%2Fmcoy"          | "https3A//miqlafvw.com/mcoy"              |
      | "https%%3A%2F%2Fmiqlafvw.com%2Fmcoy"        | throws java.lang.IllegalArgumentException |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoy%"        | throws java.lang.IllegalArgumentException |
      | "%3A%2F%2Fmiqlafvw.com%2Fmcoy"              | "://miqlafvw.com/mcoy"                    |
      | "https%"                                    | throws java.lang.IllegalArgumentException |
      | "https%3A%2F%2Fmiqlafvw.com2Fmcoy"          | "https://miqlafvw.com2Fmcoy"              |
      | "https%3A%2F%2Fmiqlafvw.com%%2Fmcoy"        | throws java.lang.IllegalArgumentException |
      | "%2Fmcoy"                                   | "/mcoy"                                   |
      | "https%3A%2F%2Fmiqlafvw.com%"               | throws java.lang.IllegalArgumentException |
      | "null"                                      | "null"                                    |
      | "?"                                         | "?"                                       |
      | "%G1"                                       | throws java.lang.IllegalArgumentException |
      | "%-1"                                       | throws java.lang.IllegalArgumentException |
      | "a,,b,,"                                    | "a,,b,,"                                  |
      | ";"                                         | ";"                                       |
      | "1.2.3"                                     | "1.2.3"                                   |
      | "{""a"":"                                   | "{""a"":"                                 |
      | "@"                                         | "@"                                       |

  @generated @rows-fb907645
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | url                                                   | outcome                                              |
      | "h"                                                   | "h"                                                  |
      | "https%3A%2F%"                                        | throws java.lang.IllegalArgumentException            |
      | "https%3A%2F%2"                                       | throws java.lang.IllegalArgumentException            |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmc"                     | "https://miqlafvw.com/mc"                            |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoyhttps%3A%2F%2Fmiqlafvw.com%2Fmc" | "https://miqlafvw.com/mcoyhttps://miqlafvw.com/mc"   |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoyhttps%3A%2F%2Fmiqlafvw.com%2Fmco" | "https://miqlafvw.com/mcoyhttps://miqlafvw.com/mco"  |
      | "https%255A%2F%2Fmiqlafvw.com%2Fmcoy"                 | "https%5A//miqlafvw.com/mcoy"                        |
      | "https%256A%2F%2Fmiqlafvw.com%2Fmcoy"                 | "https%6A//miqlafvw.com/mcoy"                        |
      | "https%2147483647A%2F%2Fmiqlafvw.com%2Fmcoy"          | "https!47483647A//miqlafvw.com/mcoy"                 |
      | "https%2147483648A%2F%2Fmiqlafvw.com%2Fmcoy"          | "https!47483648A//miqlafvw.com/mcoy"                 |
      | "https%-2147483648A%2F%2Fmiqlafvw.com%2Fmcoy"         | throws java.lang.IllegalArgumentException            |
      | "https%9223372036854775807A%2F%2Fmiqlafvw.com%2Fmcoy" | "https<U+FFFD>23372036854775807A//miqlafvw.com/mcoy" |
      | "https%9223372036854775808A%2F%2Fmiqlafvw.com%2Fmcoy" | "https<U+FFFD>23372036854775808A//miqlafvw.com/mcoy" |

  @generated @rows-3eb49017
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | url                                         | outcome                                   |
      | "https%0A%2F%2Fmiqlafvw.com%2Fmcoy"         | "https<U+000A>//miqlafvw.com/mcoy"        |
      | "https%-0A%2F%2Fmiqlafvw.com%2Fmcoy"        | throws java.lang.IllegalArgumentException |
      | "https%+7A%2F%2Fmiqlafvw.com%2Fmcoy"        | throws java.lang.IllegalArgumentException |
      | "https%-1A%2F%2Fmiqlafvw.com%2Fmcoy"        | throws java.lang.IllegalArgumentException |
      | "https%007A%2F%2Fmiqlafvw.com%2Fmcoy"       | "https<U+0000>7A//miqlafvw.com/mcoy"      |
      | "https%-A%2F%2Fmiqlafvw.com%2Fmcoy"         | throws java.lang.IllegalArgumentException |
      | "https%NaNA%2F%2Fmiqlafvw.com%2Fmcoy"       | throws java.lang.IllegalArgumentException |
      | "https%-InfinityA%2F%2Fmiqlafvw.com%2Fmcoy" | throws java.lang.IllegalArgumentException |
      | "https%2.5fA%2F%2Fmiqlafvw.com%2Fmcoy"      | throws java.lang.IllegalArgumentException |

  @generated @rows-8b76d66f
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | url                                                   | outcome                                             |
      | "éhttps%3A%2F%2Fmiqlafvw.com%2Fmcoyé"                 | "éhttps://miqlafvw.com/mcoyé"                       |
      | "https%3A%2F%2Fmiéqlafvw.com%2Fmcoy"                  | "https://miéqlafvw.com/mcoy"                        |
      | "é"                                                   | "é"                                                 |
      | "日https%3A%2F%2Fmiqlafvw.com%2Fmcoy日"                 | "日https://miqlafvw.com/mcoy日"                       |
      | "https%3A%2F%2Fmi日qlafvw.com%2Fmcoy"                  | "https://mi日qlafvw.com/mcoy"                        |
      | "日"                                                   | "日"                                                 |
      | "<U+1F980>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+1F980>" | "<U+1F980>https://miqlafvw.com/mcoy<U+1F980>"       |
      | "https%3A%2F%2Fmi<U+1F980>qlafvw.com%2Fmcoy"          | "https://mi<U+1F980>qlafvw.com/mcoy"                |
      | "<U+1F980>"                                           | "<U+1F980>"                                         |
      | "e<U+0301>https%3A%2F%2Fmiqlafvw.com%2Fmcoye<U+0301>" | "e<U+0301>https://miqlafvw.com/mcoye<U+0301>"       |
      | "https%3A%2F%2Fmie<U+0301>qlafvw.com%2Fmcoy"          | "https://mie<U+0301>qlafvw.com/mcoy"                |
      | "ß<U+FB01>https%3A%2F%2Fmiqlafvw.com%2Fmcoyß<U+FB01>" | "ß<U+FB01>https://miqlafvw.com/mcoyß<U+FB01>"       |
      | "https%3A%2F%2Fmiß<U+FB01>qlafvw.com%2Fmcoy"          | "https://miß<U+FB01>qlafvw.com/mcoy"                |
      | "İhttps%3A%2F%2Fmiqlafvw.com%2Fmcoyİ"                 | "İhttps://miqlafvw.com/mcoyİ"                       |
      | "https%3A%2F%2Fmiİqlafvw.com%2Fmcoy"                  | "https://miİqlafvw.com/mcoy"                        |
      | "<U+212A>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+212A>"   | "<U+212A>https://miqlafvw.com/mcoy<U+212A>"         |
      | "https%3A%2F%2Fmi<U+212A>qlafvw.com%2Fmcoy"           | "https://mi<U+212A>qlafvw.com/mcoy"                 |
      | "ıſhttps%3A%2F%2Fmiqlafvw.com%2Fmcoyıſ"               | "ıſhttps://miqlafvw.com/mcoyıſ"                     |
      | "https%3A%2F%2Fmiıſqlafvw.com%2Fmcoy"                 | "https://miıſqlafvw.com/mcoy"                       |
      | "ǆhttps%3A%2F%2Fmiqlafvw.com%2Fmcoyǆ"                 | "ǆhttps://miqlafvw.com/mcoyǆ"                       |
      | "https%3A%2F%2Fmiǆqlafvw.com%2Fmcoy"                  | "https://miǆqlafvw.com/mcoy"                        |
      | "<U+2C5F><U+A7CF>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+2C5F><U+A7CF>" | "<U+2C5F><U+A7CF>https://miqlafvw.com/mcoy<U+2C5F><U+A7CF>" |
      | "https%3A%2F%2Fmi<U+2C5F><U+A7CF>qlafvw.com%2Fmcoy"   | "https://mi<U+2C5F><U+A7CF>qlafvw.com/mcoy"         |
      | "<U+0967>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+0967>"   | "<U+0967>https://miqlafvw.com/mcoy<U+0967>"         |
      | "https%<U+0967>A%2F%2Fmiqlafvw.com%2Fmcoy"            | throws java.lang.IllegalArgumentException           |
      | "<U+FF11><U+FF21>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+FF11><U+FF21>" | "<U+FF11><U+FF21>https://miqlafvw.com/mcoy<U+FF11><U+FF21>" |
      | "https%<U+FF11><U+FF21>A%2F%2Fmiqlafvw.com%2Fmcoy"    | throws java.lang.IllegalArgumentException           |
      | "<U+00A0>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+00A0>"   | "<U+00A0>https://miqlafvw.com/mcoy<U+00A0>"         |
      | "https%3A%2F%2Fmi<U+00A0>qlafvw.com%2Fmcoy"           | "https://mi<U+00A0>qlafvw.com/mcoy"                 |
      | "<U+2003>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+2003>"   | "<U+2003>https://miqlafvw.com/mcoy<U+2003>"         |
      | "https%3A%2F%2Fmi<U+2003>qlafvw.com%2Fmcoy"           | "https://mi<U+2003>qlafvw.com/mcoy"                 |
      | "<U+0002>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+0002>"   | "<U+0002>https://miqlafvw.com/mcoy<U+0002>"         |
      | "https%3A%2F%2Fmi<U+0002>qlafvw.com%2Fmcoy"           | "https://mi<U+0002>qlafvw.com/mcoy"                 |
      | "<U+001F>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+001F>"   | "<U+001F>https://miqlafvw.com/mcoy<U+001F>"         |
      | "https%3A%2F%2Fmi<U+001F>qlafvw.com%2Fmcoy"           | "https://mi<U+001F>qlafvw.com/mcoy"                 |
      | "<U+0009><U+000B><U+000C>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+0009><U+000B><U+000C>" | "<U+0009><U+000B><U+000C>https://miqlafvw.com/mcoy<U+0009><U+000B><U+000C>" |
      | "https%3A%2F%2Fmi<U+0009><U+000B><U+000C>qlafvw.com%2Fmcoy" | "https://mi<U+0009><U+000B><U+000C>qlafvw.com/mcoy" |
      | "<U+000D><U+000A>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+000D><U+000A>" | "<U+000D><U+000A>https://miqlafvw.com/mcoy<U+000D><U+000A>" |
      | "https%3A%2F%2Fmi<U+000D><U+000A>qlafvw.com%2Fmcoy"   | "https://mi<U+000D><U+000A>qlafvw.com/mcoy"         |
      | "<U+0085><U+2028>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+0085><U+2028>" | "<U+0085><U+2028>https://miqlafvw.com/mcoy<U+0085><U+2028>" |
      | "https%3A%2F%2Fmi<U+0085><U+2028>qlafvw.com%2Fmcoy"   | "https://mi<U+0085><U+2028>qlafvw.com/mcoy"         |
      | "<U+0000>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+0000>"   | "<U+0000>https://miqlafvw.com/mcoy<U+0000>"         |
      | "https%3A%2F%2Fmi<U+0000>qlafvw.com%2Fmcoy"           | "https://mi<U+0000>qlafvw.com/mcoy"                 |
      | "<U+FEFF><U+FFFD>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+FEFF><U+FFFD>" | "<U+FEFF><U+FFFD>https://miqlafvw.com/mcoy<U+FEFF><U+FFFD>" |
      | "https%3A%2F%2Fmi<U+FEFF><U+FFFD>qlafvw.com%2Fmcoy"   | "https://mi<U+FEFF><U+FFFD>qlafvw.com/mcoy"         |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>https%3A%2F%2Fmiqlafvw.com%2Fmcoy<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>https://miqlafvw.com/mcoy<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" |
      | "https%3A%2F%2Fmi<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>qlafvw.com%2Fmcoy" | "https://mi<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>qlafvw.com/mcoy" |
      | "HTTPS%3A%2F%2FMIQLAFVW.COM%2FMCOY"                   | "HTTPS://MIQLAFVW.COM/MCOY"                         |
      | "https%3a%2f%2fmiqlafvw.com%2fmcoy"                   | "https://miqlafvw.com/mcoy"                         |
      | "Hello, World!"                                       | "Hello, World!"                                     |
      | "UPPER lower"                                         | "UPPER lower"                                       |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"                | throws java.lang.IllegalArgumentException           |
      | "/09:@AZ[`az{"                                        | "/09:@AZ[`az{"                                      |
      | "Α1Σ ΑΣ-Α"                                            | "Α1Σ ΑΣ-Α"                                          |
      | "café crème"                                          | "café crème"                                        |
      | "a<U+000D>b"                                          | "a<U+000D>b"                                        |
      | "a%20b+c%C3%A9%e2%82%ac"                              | "a b cé€"                                           |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                         | "<U+FFFD><U+FFFD><U+FFFD><U+FFFD><U+FFFD>"          |
      | "<U+003C>U+0041> \\n \\\|"                            | "<U 0041> \\n \\\|"                                 |
      | "<U+FF21>"                                            | "<U+FF21>"                                          |

  @generated @rows-5e88ceba
  Scenario: Duplicate rows
    Then each row has its outcome:
      | url                                  | outcome                                   |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"    | "https://frja.com/tlezxi"                 |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"    | "https://frja.com/tlezxi"                 |
      | "https%%3A%2F%2Fmiqlafvw.com%2Fmcoy" | throws java.lang.IllegalArgumentException |
      | "https%%3A%2F%2Fmiqlafvw.com%2Fmcoy" | throws java.lang.IllegalArgumentException |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"    | "https://frja.com/tlezxi"                 |

  @generated @rows-e6cd51e2
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | url                                      | outcome                                   |
      | null                                     | null                                      |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"        | "https://frja.com/tlezxi"                 |
      | "https%%3A%2F%2Fmiqlafvw.com%2Fmcoy"     | throws java.lang.IllegalArgumentException |
      | "https%3A%2F%2Fysosatyi.com%2Fujwbbixhw" | "https://ysosatyi.com/ujwbbixhw"          |
      | null                                     | null                                      |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoy"      | "https://miqlafvw.com/mcoy"               |
