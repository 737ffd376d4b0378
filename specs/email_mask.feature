Feature: (email STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "email STRING" that returns "STRING"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash f32ea12a9e88c6095053d14b8e4e0debdffabf015b76de43c7d60580dd9d3b76

  @generated @rows-cadf534a
  Scenario: Typical values
    Then each row has its outcome:
      | email                               | outcome                             |
      | "frj@outlook.com"                   | "f**@outlook.com"                   |
      | "zxiq9@satyihxuj.co.uk"             | "z****@satyihxuj.co.uk"             |
      | "xhwrd.qlafv12@outlook.com"         | "x************@outlook.com"         |
      | "oftyrtyep9@outlook.com"            | "o*********@outlook.com"            |
      | "wxlochx_bydo95@efkuebomgjmu.co.uk" | "w*************@efkuebomgjmu.co.uk" |
      | "sjzj_uoh29@emjb.org"               | "s*********@emjb.org"               |

  @generated @rows-e57ce797
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | email | outcome | why                         |
      | "a@"  | "a@"    | EmailMask.java:4: a branch  |
      | null  | null    | EmailMask.java:10: a branch |
      | ""    | null    | EmailMask.java:14: a branch |

  @generated @rows-2173b35c
  Scenario: Boundaries of its comparisons
    Then each row has its outcome:
      | email | outcome | why                                      |
      | "@"   | null    | EmailMask.java:13: just below a boundary |
      | "Aa@" | "A*@"   | EmailMask.java:13: just above a boundary |

  @generated @rows-ce46e092
  Scenario: Where Java differs from native code
    Then each row has its outcome:
      | email        | outcome | why                                                      |
      | "é@"         | "é@"    | EmailMask.java:16: charAt gives no byte                  |
      | "<U+1F980>@" | "?*@"   | EmailMask.java:16: charAt gives half of a surrogate pair |

  @generated @rows-cd0e26d8
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | email | outcome |
      | " "   | null    |

  @generated @rows-a3ab3250
  Scenario: Malformed input
    Then each row has its outcome:
      | email                         | outcome                       |
      | "jzj_uoh29@emjb.org"          | "j********@emjb.org"          |
      | "sjzj_uoh29@emjb.or"          | "s*********@emjb.or"          |
      | "sjzj_uoh2"                   | null                          |
      | "sjzj_uoh2x@emjb.org"         | "s*********@emjb.org"         |
      | " sjzj_uoh29@emjb.org"        | " **********@emjb.org"        |
      | "sjzj_uoh29@emjb.org "        | "s*********@emjb.org "        |
      | "sjzj_uoh29@emjb.org<U+000A>" | "s*********@emjb.org<U+000A>" |
      | "sjzj_uoh29@emjb.orgx"        | "s*********@emjb.orgx"        |
      | "sjzj_uoh29@emjb.org0"        | "s*********@emjb.org0"        |
      | "sjzjuoh29@emjb.org"          | "s********@emjb.org"          |
      | "sjzj__uoh29@emjb.org"        | "s**********@emjb.org"        |
      | "sjzj_uoh29@emjb.org_"        | "s*********@emjb.org_"        |
      | "_uoh29@emjb.org"             | "_*****@emjb.org"             |
      | "sjzj_"                       | null                          |
      | "sjzj_uoh29@emjborg"          | "s*********@emjborg"          |
      | "sjzj_uoh29@emjb..org"        | "s*********@emjb..org"        |
      | "sjzj_uoh29@emjb.org."        | "s*********@emjb.org."        |
      | ".org"                        | null                          |
      | "sjzj_uoh29@emjb."            | "s*********@emjb."            |
      | "null"                        | null                          |
      | "?"                           | null                          |
      | "%"                           | null                          |
      | "%G1"                         | null                          |
      | "%-1"                         | null                          |
      | "a,,b,,"                      | null                          |
      | ";"                           | null                          |
      | "1.2.3"                       | null                          |
      | "{""a"":"                     | null                          |

  @generated @rows-7f08d8dd
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | email                                  | outcome                                |
      | "s"                                    | null                                   |
      | "sjzj_uoh29@e"                         | "s*********@e"                         |
      | "sjzj_uoh29@em"                        | "s*********@em"                        |
      | "sjzj_uoh29@emjb.orgsjzj_uoh29@e"      | "s*********@emjb.orgsjzj_uoh29@e"      |
      | "sjzj_uoh29@emjb.orgsjzj_uoh29@em"     | "s*********@emjb.orgsjzj_uoh29@em"     |
      | "sjzj_uoh29@emjb.orgsjzj_uoh29@emj"    | "s*********@emjb.orgsjzj_uoh29@emj"    |
      | "sjzj_uoh29@emjb.orgsjzj_uoh29@emjb.orgsjzj_uoh29@emjb.orgsjzj_uo" | "s*********@emjb.orgsjzj_uoh29@emjb.orgsjzj_uoh29@emjb.orgsjzj_uo" |
      | "sjzj_uoh29@emjb.orgsjzj_uoh29@emjb.orgsjzj_uoh29@emjb.orgsjzj_uoh" | "s*********@emjb.orgsjzj_uoh29@emjb.orgsjzj_uoh29@emjb.orgsjzj_uoh" |
      | "sjzj_uoh255@emjb.org"                 | "s**********@emjb.org"                 |
      | "sjzj_uoh256@emjb.org"                 | "s**********@emjb.org"                 |
      | "sjzj_uoh2147483647@emjb.org"          | "s*****************@emjb.org"          |
      | "sjzj_uoh2147483648@emjb.org"          | "s*****************@emjb.org"          |
      | "sjzj_uoh-2147483648@emjb.org"         | "s******************@emjb.org"         |
      | "sjzj_uoh9223372036854775807@emjb.org" | "s**************************@emjb.org" |
      | "sjzj_uoh9223372036854775808@emjb.org" | "s**************************@emjb.org" |

  @generated @rows-47517e71
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | email                        | outcome                      |
      | "sjzj_uoh0@emjb.org"         | "s********@emjb.org"         |
      | "sjzj_uoh-0@emjb.org"        | "s*********@emjb.org"        |
      | "sjzj_uoh+7@emjb.org"        | "s*********@emjb.org"        |
      | "sjzj_uoh-1@emjb.org"        | "s*********@emjb.org"        |
      | "sjzj_uoh007@emjb.org"       | "s**********@emjb.org"       |
      | "sjzj_uoh-@emjb.org"         | "s********@emjb.org"         |
      | "sjzj_uohNaN@emjb.org"       | "s**********@emjb.org"       |
      | "sjzj_uoh-Infinity@emjb.org" | "s****************@emjb.org" |
      | "sjzj_uoh2.5f@emjb.org"      | "s***********@emjb.org"      |

  @generated @rows-1a6c662d
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | email                                                 | outcome                                                 |
      | "ésjzj_uoh29@emjb.orgé"                               | "é**********@emjb.orgé"                                 |
      | "sjzj_uoh2é9@emjb.org"                                | "s**********@emjb.org"                                  |
      | "é"                                                   | null                                                    |
      | "日sjzj_uoh29@emjb.org日"                               | "日**********@emjb.org日"                                 |
      | "sjzj_uoh2日9@emjb.org"                                | "s**********@emjb.org"                                  |
      | "日"                                                   | null                                                    |
      | "<U+1F980>sjzj_uoh29@emjb.org<U+1F980>"               | "?***********@emjb.org<U+1F980>"                        |
      | "sjzj_uoh2<U+1F980>9@emjb.org"                        | "s***********@emjb.org"                                 |
      | "<U+1F980>"                                           | null                                                    |
      | "e<U+0301>sjzj_uoh29@emjb.orge<U+0301>"               | "e***********@emjb.orge<U+0301>"                        |
      | "sjzj_uoh2e<U+0301>9@emjb.org"                        | "s***********@emjb.org"                                 |
      | "ß<U+FB01>sjzj_uoh29@emjb.orgß<U+FB01>"               | "ß***********@emjb.orgß<U+FB01>"                        |
      | "sjzj_uoh2ß<U+FB01>9@emjb.org"                        | "s***********@emjb.org"                                 |
      | "İsjzj_uoh29@emjb.orgİ"                               | "İ**********@emjb.orgİ"                                 |
      | "sjzj_uoh2İ9@emjb.org"                                | "s**********@emjb.org"                                  |
      | "<U+212A>sjzj_uoh29@emjb.org<U+212A>"                 | "<U+212A>**********@emjb.org<U+212A>"                   |
      | "sjzj_uoh2<U+212A>9@emjb.org"                         | "s**********@emjb.org"                                  |
      | "ıſsjzj_uoh29@emjb.orgıſ"                             | "ı***********@emjb.orgıſ"                               |
      | "sjzj_uoh2ıſ9@emjb.org"                               | "s***********@emjb.org"                                 |
      | "ǆsjzj_uoh29@emjb.orgǆ"                               | "ǆ**********@emjb.orgǆ"                                 |
      | "sjzj_uoh2ǆ9@emjb.org"                                | "s**********@emjb.org"                                  |
      | "<U+2C5F><U+A7CF>sjzj_uoh29@emjb.org<U+2C5F><U+A7CF>" | "<U+2C5F>***********@emjb.org<U+2C5F><U+A7CF>"          |
      | "sjzj_uoh2<U+2C5F><U+A7CF>9@emjb.org"                 | "s***********@emjb.org"                                 |
      | "<U+0967>sjzj_uoh29@emjb.org<U+0967>"                 | "<U+0967>**********@emjb.org<U+0967>"                   |
      | "sjzj_uoh<U+0967>@emjb.org"                           | "s********@emjb.org"                                    |
      | "<U+FF11><U+FF21>sjzj_uoh29@emjb.org<U+FF11><U+FF21>" | "<U+FF11>***********@emjb.org<U+FF11><U+FF21>"          |
      | "sjzj_uoh<U+FF11><U+FF21>@emjb.org"                   | "s*********@emjb.org"                                   |
      | "<U+00A0>sjzj_uoh29@emjb.org<U+00A0>"                 | "<U+00A0>**********@emjb.org<U+00A0>"                   |
      | "sjzj_uoh2<U+00A0>9@emjb.org"                         | "s**********@emjb.org"                                  |
      | "<U+2003>sjzj_uoh29@emjb.org<U+2003>"                 | "<U+2003>**********@emjb.org<U+2003>"                   |
      | "sjzj_uoh2<U+2003>9@emjb.org"                         | "s**********@emjb.org"                                  |
      | "<U+0002>sjzj_uoh29@emjb.org<U+0002>"                 | "<U+0002>**********@emjb.org<U+0002>"                   |
      | "sjzj_uoh2<U+0002>9@emjb.org"                         | "s**********@emjb.org"                                  |
      | "<U+001F>sjzj_uoh29@emjb.org<U+001F>"                 | "<U+001F>**********@emjb.org<U+001F>"                   |
      | "sjzj_uoh2<U+001F>9@emjb.org"                         | "s**********@emjb.org"                                  |
      | "<U+0009><U+000B><U+000C>sjzj_uoh29@emjb.org<U+0009><U+000B><U+000C>" | "<U+0009>************@emjb.org<U+0009><U+000B><U+000C>" |
      | "sjzj_uoh2<U+0009><U+000B><U+000C>9@emjb.org"         | "s************@emjb.org"                                |
      | "<U+000D><U+000A>sjzj_uoh29@emjb.org<U+000D><U+000A>" | "<U+000D>***********@emjb.org<U+000D><U+000A>"          |
      | "sjzj_uoh2<U+000D><U+000A>9@emjb.org"                 | "s***********@emjb.org"                                 |
      | "<U+0085><U+2028>sjzj_uoh29@emjb.org<U+0085><U+2028>" | "<U+0085>***********@emjb.org<U+0085><U+2028>"          |
      | "sjzj_uoh2<U+0085><U+2028>9@emjb.org"                 | "s***********@emjb.org"                                 |
      | "<U+0000>sjzj_uoh29@emjb.org<U+0000>"                 | "<U+0000>**********@emjb.org<U+0000>"                   |
      | "sjzj_uoh2<U+0000>9@emjb.org"                         | "s**********@emjb.org"                                  |
      | "<U+FEFF><U+FFFD>sjzj_uoh29@emjb.org<U+FEFF><U+FFFD>" | "<U+FEFF>***********@emjb.org<U+FEFF><U+FFFD>"          |
      | "sjzj_uoh2<U+FEFF><U+FFFD>9@emjb.org"                 | "s***********@emjb.org"                                 |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>sjzj_uoh29@emjb.org<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "<U+007F>******************@emjb.org<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" |
      | "sjzj_uoh2<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>9@emjb.org" | "s******************@emjb.org"                          |
      | "SJZJ_UOH29@EMJB.ORG"                                 | "S*********@EMJB.ORG"                                   |
      | "Hello, World!"                                       | null                                                    |
      | "UPPER lower"                                         | null                                                    |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"                | " *********************@[\\]^_`{\|}~"                   |
      | "/09:@AZ[`az{"                                        | "/***@AZ[`az{"                                          |
      | "Α1Σ ΑΣ-Α"                                            | null                                                    |
      | "café crème"                                          | null                                                    |
      | "a<U+000D>b"                                          | null                                                    |
      | "a%20b+c%C3%A9%e2%82%ac"                              | null                                                    |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                         | null                                                    |
      | "<U+003C>U+0041> \\n \\\|"                            | null                                                    |
      | "<U+FF21>"                                            | null                                                    |

  @generated @rows-232bacd6
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | email                  | outcome                |
      | "*"                    | null                   |
      | "sjzj_uoh2*9@emjb.org" | "s**********@emjb.org" |
      | "sjzj_uoh29@emjb.orgsjzj_uoh29@emjb.orgsjzj_uoh29@emjb.orgsjzj_u" | "s*********@emjb.orgsjzj_uoh29@emjb.orgsjzj_uoh29@emjb.orgsjzj_u" |
      | "sjzj_uoh64@emjb.org"  | "s*********@emjb.org"  |
      | "sjzj_uoh65@emjb.org"  | "s*********@emjb.org"  |

  @generated @rows-ee2db922
  Scenario: Duplicate rows
    Then each row has its outcome:
      | email             | outcome           |
      | "frj@outlook.com" | "f**@outlook.com" |
      | "frj@outlook.com" | "f**@outlook.com" |
      | "none"            | null              |
      | "none"            | null              |
      | "frj@outlook.com" | "f**@outlook.com" |

  @generated @rows-49511b9a
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | email                       | outcome                     |
      | "none"                      | null                        |
      | "frj@outlook.com"           | "f**@outlook.com"           |
      | "none"                      | null                        |
      | "zxiq9@satyihxuj.co.uk"     | "z****@satyihxuj.co.uk"     |
      | "none"                      | null                        |
      | "xhwrd.qlafv12@outlook.com" | "x************@outlook.com" |
