Feature: (email STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 1
    And a function of "email STRING" that returns "STRING"
    And outcomes from JDK 17.0.15 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash f32ea12a9e88c6095053d14b8e4e0debdffabf015b76de43c7d60580dd9d3b76

  @generated @rows-75f13f5d
  Scenario: Typical values
    Then each row has its outcome:
      | email                               | outcome                             |
      | "frj@outlook.com"                   | "f**@outlook.com"                   |
      | "zxiq9@satyihxuj.co.uk"             | "z****@satyihxuj.co.uk"             |
      | "xhwrd.qlafv12@outlook.com"         | "x************@outlook.com"         |
      | "oftyrtyep9@outlook.com"            | "o*********@outlook.com"            |
      | "wxlochx_bydo95@efkuebomgjmu.co.uk" | "w*************@efkuebomgjmu.co.uk" |
      | "sjzj_uoh29@emjb.org"               | "s*********@emjb.org"               |
      | "btbqws83@outlook.com"              | "b*******@outlook.com"              |
      | "einaow.duqt@gmail.com"             | "e**********@gmail.com"             |

  @generated @rows-8e53a1af
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | email | outcome |
      | null  | null    |

  @generated @rows-b6b441b6
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | email | outcome |
      | ""    | null    |
      | " "   | null    |

  @generated @rows-50188fce
  Scenario: Malformed input
    Then each row has its outcome:
      | email                          | outcome                        |
      | "tbqws83@outlook.com"          | "t******@outlook.com"          |
      | "btbqws83@outlook.co"          | "b*******@outlook.co"          |
      | "btbqws83@o"                   | "b*******@o"                   |
      | "btbqws83@oxtlook.com"         | "b*******@oxtlook.com"         |
      | " btbqws83@outlook.com"        | " ********@outlook.com"        |
      | "btbqws83@outlook.com "        | "b*******@outlook.com "        |
      | "btbqws83@outlook.com<U+000A>" | "b*******@outlook.com<U+000A>" |
      | "btbqws83@outlook.comx"        | "b*******@outlook.comx"        |
      | "btbqws83@outlook.com0"        | "b*******@outlook.com0"        |
      | "btbqws83outlook.com"          | null                           |
      | "btbqws83@@outlook.com"        | "b*******@@outlook.com"        |
      | "btbqws83@outlook.com@"        | "b*******@outlook.com@"        |
      | "@outlook.com"                 | null                           |
      | "btbqws83@"                    | "b*******@"                    |
      | "btbqws83@outlookcom"          | "b*******@outlookcom"          |
      | "btbqws83@outlook..com"        | "b*******@outlook..com"        |
      | "btbqws83@outlook.com."        | "b*******@outlook.com."        |
      | ".com"                         | null                           |
      | "btbqws83@outlook."            | "b*******@outlook."            |
      | "null"                         | null                           |
      | "?"                            | null                           |
      | "%"                            | null                           |
      | "%G1"                          | null                           |
      | "%-1"                          | null                           |
      | "a,,b,,"                       | null                           |
      | ";"                            | null                           |
      | "1.2.3"                        | null                           |
      | "{""a"":"                      | null                           |
      | "@"                            | null                           |

  @generated @rows-02d1eaab
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | email                                   | outcome                                 |
      | "b"                                     | null                                    |
      | "btbqws83@out"                          | "b*******@out"                          |
      | "btbqws83@outl"                         | "b*******@outl"                         |
      | "btbqws83@outlook.combtbqws83@ou"       | "b*******@outlook.combtbqws83@ou"       |
      | "btbqws83@outlook.combtbqws83@out"      | "b*******@outlook.combtbqws83@out"      |
      | "btbqws83@outlook.combtbqws83@outl"     | "b*******@outlook.combtbqws83@outl"     |
      | "btbqws83@outlook.combtbqws83@outlook.combtbqws83@outlook.combtbq" | "b*******@outlook.combtbqws83@outlook.combtbqws83@outlook.combtbq" |
      | "btbqws83@outlook.combtbqws83@outlook.combtbqws83@outlook.combtbqw" | "b*******@outlook.combtbqws83@outlook.combtbqws83@outlook.combtbqw" |
      | "btbqws255@outlook.com"                 | "b********@outlook.com"                 |
      | "btbqws256@outlook.com"                 | "b********@outlook.com"                 |
      | "btbqws2147483647@outlook.com"          | "b***************@outlook.com"          |
      | "btbqws2147483648@outlook.com"          | "b***************@outlook.com"          |
      | "btbqws-2147483648@outlook.com"         | "b****************@outlook.com"         |
      | "btbqws9223372036854775807@outlook.com" | "b************************@outlook.com" |
      | "btbqws9223372036854775808@outlook.com" | "b************************@outlook.com" |

  @generated @rows-84738cb7
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | email                         | outcome                       |
      | "btbqws0@outlook.com"         | "b******@outlook.com"         |
      | "btbqws-0@outlook.com"        | "b*******@outlook.com"        |
      | "btbqws+7@outlook.com"        | "b*******@outlook.com"        |
      | "btbqws-1@outlook.com"        | "b*******@outlook.com"        |
      | "btbqws007@outlook.com"       | "b********@outlook.com"       |
      | "btbqws-@outlook.com"         | "b******@outlook.com"         |
      | "btbqwsNaN@outlook.com"       | "b********@outlook.com"       |
      | "btbqws-Infinity@outlook.com" | "b**************@outlook.com" |
      | "btbqws2.5f@outlook.com"      | "b*********@outlook.com"      |

  @generated @rows-f1b70b4b
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | email                                                  | outcome                                                  |
      | "ébtbqws83@outlook.comé"                               | "é********@outlook.comé"                                 |
      | "btbqws83@oéutlook.com"                                | "b*******@oéutlook.com"                                  |
      | "é"                                                    | null                                                     |
      | "日btbqws83@outlook.com日"                               | "日********@outlook.com日"                                 |
      | "btbqws83@o日utlook.com"                                | "b*******@o日utlook.com"                                  |
      | "日"                                                    | null                                                     |
      | "<U+1F980>btbqws83@outlook.com<U+1F980>"               | "?*********@outlook.com<U+1F980>"                        |
      | "btbqws83@o<U+1F980>utlook.com"                        | "b*******@o<U+1F980>utlook.com"                          |
      | "<U+1F980>"                                            | null                                                     |
      | "e<U+0301>btbqws83@outlook.come<U+0301>"               | "e*********@outlook.come<U+0301>"                        |
      | "btbqws83@oe<U+0301>utlook.com"                        | "b*******@oe<U+0301>utlook.com"                          |
      | "ß<U+FB01>btbqws83@outlook.comß<U+FB01>"               | "ß*********@outlook.comß<U+FB01>"                        |
      | "btbqws83@oß<U+FB01>utlook.com"                        | "b*******@oß<U+FB01>utlook.com"                          |
      | "İbtbqws83@outlook.comİ"                               | "İ********@outlook.comİ"                                 |
      | "btbqws83@oİutlook.com"                                | "b*******@oİutlook.com"                                  |
      | "<U+212A>btbqws83@outlook.com<U+212A>"                 | "<U+212A>********@outlook.com<U+212A>"                   |
      | "btbqws83@o<U+212A>utlook.com"                         | "b*******@o<U+212A>utlook.com"                           |
      | "ıſbtbqws83@outlook.comıſ"                             | "ı*********@outlook.comıſ"                               |
      | "btbqws83@oıſutlook.com"                               | "b*******@oıſutlook.com"                                 |
      | "ǆbtbqws83@outlook.comǆ"                               | "ǆ********@outlook.comǆ"                                 |
      | "btbqws83@oǆutlook.com"                                | "b*******@oǆutlook.com"                                  |
      | "<U+2C5F><U+A7CF>btbqws83@outlook.com<U+2C5F><U+A7CF>" | "<U+2C5F>*********@outlook.com<U+2C5F><U+A7CF>"          |
      | "btbqws83@o<U+2C5F><U+A7CF>utlook.com"                 | "b*******@o<U+2C5F><U+A7CF>utlook.com"                   |
      | "<U+0967>btbqws83@outlook.com<U+0967>"                 | "<U+0967>********@outlook.com<U+0967>"                   |
      | "btbqws<U+0967>@outlook.com"                           | "b******@outlook.com"                                    |
      | "<U+FF11><U+FF21>btbqws83@outlook.com<U+FF11><U+FF21>" | "<U+FF11>*********@outlook.com<U+FF11><U+FF21>"          |
      | "btbqws<U+FF11><U+FF21>@outlook.com"                   | "b*******@outlook.com"                                   |
      | "<U+00A0>btbqws83@outlook.com<U+00A0>"                 | "<U+00A0>********@outlook.com<U+00A0>"                   |
      | "btbqws83@o<U+00A0>utlook.com"                         | "b*******@o<U+00A0>utlook.com"                           |
      | "<U+2003>btbqws83@outlook.com<U+2003>"                 | "<U+2003>********@outlook.com<U+2003>"                   |
      | "btbqws83@o<U+2003>utlook.com"                         | "b*******@o<U+2003>utlook.com"                           |
      | "<U+0002>btbqws83@outlook.com<U+0002>"                 | "<U+0002>********@outlook.com<U+0002>"                   |
      | "btbqws83@o<U+0002>utlook.com"                         | "b*******@o<U+0002>utlook.com"                           |
      | "<U+001F>btbqws83@outlook.com<U+001F>"                 | "<U+001F>********@outlook.com<U+001F>"                   |
      | "btbqws83@o<U+001F>utlook.com"                         | "b*******@o<U+001F>utlook.com"                           |
      | "<U+0009><U+000B><U+000C>btbqws83@outlook.com<U+0009><U+000B><U+000C>" | "<U+0009>**********@outlook.com<U+0009><U+000B><U+000C>" |
      | "btbqws83@o<U+0009><U+000B><U+000C>utlook.com"         | "b*******@o<U+0009><U+000B><U+000C>utlook.com"           |
      | "<U+000D><U+000A>btbqws83@outlook.com<U+000D><U+000A>" | "<U+000D>*********@outlook.com<U+000D><U+000A>"          |
      | "btbqws83@o<U+000D><U+000A>utlook.com"                 | "b*******@o<U+000D><U+000A>utlook.com"                   |
      | "<U+0085><U+2028>btbqws83@outlook.com<U+0085><U+2028>" | "<U+0085>*********@outlook.com<U+0085><U+2028>"          |
      | "btbqws83@o<U+0085><U+2028>utlook.com"                 | "b*******@o<U+0085><U+2028>utlook.com"                   |
      | "<U+0000>btbqws83@outlook.com<U+0000>"                 | "<U+0000>********@outlook.com<U+0000>"                   |
      | "btbqws83@o<U+0000>utlook.com"                         | "b*******@o<U+0000>utlook.com"                           |
      | "<U+FEFF><U+FFFD>btbqws83@outlook.com<U+FEFF><U+FFFD>" | "<U+FEFF>*********@outlook.com<U+FEFF><U+FFFD>"          |
      | "btbqws83@o<U+FEFF><U+FFFD>utlook.com"                 | "b*******@o<U+FEFF><U+FFFD>utlook.com"                   |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>btbqws83@outlook.com<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "<U+007F>****************@outlook.com<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" |
      | "btbqws83@o<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>utlook.com" | "b*******@o<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>utlook.com" |
      | "BTBQWS83@OUTLOOK.COM"                                 | "B*******@OUTLOOK.COM"                                   |
      | "Hello, World!"                                        | null                                                     |
      | "UPPER lower"                                          | null                                                     |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"                 | " *********************@[\\]^_`{\|}~"                    |
      | "/09:@AZ[`az{"                                         | "/***@AZ[`az{"                                           |
      | "Α1Σ ΑΣ-Α"                                             | null                                                     |
      | "café crème"                                           | null                                                     |
      | "a<U+000D>b"                                           | null                                                     |
      | "a%20b+c%C3%A9%e2%82%ac"                               | null                                                     |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                          | null                                                     |
      | "<U+003C>U+0041> \\n \\\|"                             | null                                                     |

  @generated @rows-b8014ce3
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | email                   | outcome                 |
      | "*"                     | null                    |
      | "btbqws83@o*utlook.com" | "b*******@o*utlook.com" |
      | "btbqws83@outlook.combtbqws83@outlook.combtbqws83@outlook.combtb" | "b*******@outlook.combtbqws83@outlook.combtbqws83@outlook.combtb" |
      | "btbqws64@outlook.com"  | "b*******@outlook.com"  |
      | "btbqws65@outlook.com"  | "b*******@outlook.com"  |

  @generated @rows-e75a3dfe
  Scenario: Duplicate rows
    Then each row has its outcome:
      | email                   | outcome                 |
      | "frj@outlook.com"       | "f**@outlook.com"       |
      | "frj@outlook.com"       | "f**@outlook.com"       |
      | "zxiq9@satyihxuj.co.uk" | "z****@satyihxuj.co.uk" |
      | "zxiq9@satyihxuj.co.uk" | "z****@satyihxuj.co.uk" |
      | null                    | null                    |
      | null                    | null                    |
      | "frj@outlook.com"       | "f**@outlook.com"       |

  @generated @rows-8f9a3de1
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | email                               | outcome                             |
      | null                                | null                                |
      | "frj@outlook.com"                   | "f**@outlook.com"                   |
      | null                                | null                                |
      | "zxiq9@satyihxuj.co.uk"             | "z****@satyihxuj.co.uk"             |
      | null                                | null                                |
      | "xhwrd.qlafv12@outlook.com"         | "x************@outlook.com"         |
      | null                                | null                                |
      | "oftyrtyep9@outlook.com"            | "o*********@outlook.com"            |
      | null                                | null                                |
      | "wxlochx_bydo95@efkuebomgjmu.co.uk" | "w*************@efkuebomgjmu.co.uk" |
