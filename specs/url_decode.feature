Feature: (url STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 1
    And a function of "url STRING" that returns "STRING"
    And outcomes from JDK 17.0.15 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 564c7ecac18d0bcdea714fed3a8c5866410021e99ff943d734f2588a41fa102d

  @generated @rows-ffb22408
  Scenario: Typical values
    Then each row has its outcome:
      | url                                                 | outcome                                          |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"                   | "https://frja.com/tlezxi"                        |
      | "https%3A%2F%2Fysosatyi.com%2Fujwbbixhw"            | "https://ysosatyi.com/ujwbbixhw"                 |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoy"                 | "https://miqlafvw.com/mcoy"                      |
      | "https%3A%2F%2Fyrtyepaly.com%2Fiowxlochx%2Fndbydow" | "https://yrtyepaly.com/iowxlochx/ndbydow"        |
      | "/search?q=yefkueb+jmu%20tfsjzj&page=7"             | "/search?q=yefkueb jmu tfsjzj&page=7"            |
      | "https%3A%2F%2Fohxfytbem.com%2Fqrs%2Fbtbqws"        | "https://ohxfytbem.com/qrs/btbqws"               |
      | "/odkne/naowz/fduq/fawhcurmp/17223"                 | "/odkne/naowz/fduq/fawhcurmp/17223"              |
      | "/search?q=tfdefyz+dstvrv+mmlkwnp+qihryj&page=5"    | "/search?q=tfdefyz dstvrv mmlkwnp qihryj&page=5" |

  @generated @rows-8e53a1af
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | url  | outcome |
      | null | null    |

  @generated @rows-b6b441b6
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | url | outcome |
      | ""  | ""      |
      | " " | " "     |

  @generated @rows-e37ca562
  Scenario: Malformed input
    Then each row has its outcome:
      | url                                         | outcome                                     |
      | "odkne/naowz/fduq/fawhcurmp/17223"          | "odkne/naowz/fduq/fawhcurmp/17223"          |
      | "/odkne/naowz/fduq/fawhcurmp/1722"          | "/odkne/naowz/fduq/fawhcurmp/1722"          |
      | "/odkne/naowz/fdu"                          | "/odkne/naowz/fdu"                          |
      | "/odkne/naowz/fdux/fawhcurmp/17223"         | "/odkne/naowz/fdux/fawhcurmp/17223"         |
      | " /odkne/naowz/fduq/fawhcurmp/17223"        | " /odkne/naowz/fduq/fawhcurmp/17223"        |
      | "/odkne/naowz/fduq/fawhcurmp/17223 "        | "/odkne/naowz/fduq/fawhcurmp/17223 "        |
      | "/odkne/naowz/fduq/fawhcurmp/17223<U+000A>" | "/odkne/naowz/fduq/fawhcurmp/17223<U+000A>" |
      | "/odkne/naowz/fduq/fawhcurmp/17223x"        | "/odkne/naowz/fduq/fawhcurmp/17223x"        |
      | "/odkne/naowz/fduq/fawhcurmp/172230"        | "/odkne/naowz/fduq/fawhcurmp/172230"        |
      | "//odkne/naowz/fduq/fawhcurmp/17223"        | "//odkne/naowz/fduq/fawhcurmp/17223"        |
      | "/odkne/naowz/fduq/fawhcurmp/17223/"        | "/odkne/naowz/fduq/fawhcurmp/17223/"        |
      | "/"                                         | "/"                                         |
      | "/odkne/naowz/fduq/fawhcurmp17223"          | "/odkne/naowz/fduq/fawhcurmp17223"          |
      | "/odkne/naowz/fduq/fawhcurmp//17223"        | "/odkne/naowz/fduq/fawhcurmp//17223"        |
      | "/17223"                                    | "/17223"                                    |
      | "/odkne/naowz/fduq/fawhcurmp/"              | "/odkne/naowz/fduq/fawhcurmp/"              |
      | "null"                                      | "null"                                      |
      | "?"                                         | "?"                                         |
      | "%"                                         | throws java.lang.IllegalArgumentException   |
      | "%G1"                                       | throws java.lang.IllegalArgumentException   |
      | "%-1"                                       | throws java.lang.IllegalArgumentException   |
      | "a,,b,,"                                    | "a,,b,,"                                    |
      | ";"                                         | ";"                                         |
      | "1.2.3"                                     | "1.2.3"                                     |
      | "{""a"":"                                   | "{""a"":"                                   |
      | "@"                                         | "@"                                         |

  @generated @rows-b30cb8e2
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | url                                               | outcome                                           |
      | "/odkne/naowz"                                    | "/odkne/naowz"                                    |
      | "/odkne/naowz/"                                   | "/odkne/naowz/"                                   |
      | "/odkne/naowz/fduq/fawhcurmp/172"                 | "/odkne/naowz/fduq/fawhcurmp/172"                 |
      | "/odkne/naowz/fduq/fawhcurmp/17223/odkne/naowz/fduq/fawhcurmp/172" | "/odkne/naowz/fduq/fawhcurmp/17223/odkne/naowz/fduq/fawhcurmp/172" |
      | "/odkne/naowz/fduq/fawhcurmp/17223/odkne/naowz/fduq/fawhcurmp/1722" | "/odkne/naowz/fduq/fawhcurmp/17223/odkne/naowz/fduq/fawhcurmp/1722" |
      | "/odkne/naowz/fduq/fawhcurmp/255"                 | "/odkne/naowz/fduq/fawhcurmp/255"                 |
      | "/odkne/naowz/fduq/fawhcurmp/256"                 | "/odkne/naowz/fduq/fawhcurmp/256"                 |
      | "/odkne/naowz/fduq/fawhcurmp/2147483647"          | "/odkne/naowz/fduq/fawhcurmp/2147483647"          |
      | "/odkne/naowz/fduq/fawhcurmp/2147483648"          | "/odkne/naowz/fduq/fawhcurmp/2147483648"          |
      | "/odkne/naowz/fduq/fawhcurmp/-2147483648"         | "/odkne/naowz/fduq/fawhcurmp/-2147483648"         |
      | "/odkne/naowz/fduq/fawhcurmp/9223372036854775807" | "/odkne/naowz/fduq/fawhcurmp/9223372036854775807" |
      | "/odkne/naowz/fduq/fawhcurmp/9223372036854775808" | "/odkne/naowz/fduq/fawhcurmp/9223372036854775808" |

  @generated @rows-33316271
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | url                                     | outcome                                 |
      | "/odkne/naowz/fduq/fawhcurmp/0"         | "/odkne/naowz/fduq/fawhcurmp/0"         |
      | "/odkne/naowz/fduq/fawhcurmp/-0"        | "/odkne/naowz/fduq/fawhcurmp/-0"        |
      | "/odkne/naowz/fduq/fawhcurmp/+7"        | "/odkne/naowz/fduq/fawhcurmp/ 7"        |
      | "/odkne/naowz/fduq/fawhcurmp/-1"        | "/odkne/naowz/fduq/fawhcurmp/-1"        |
      | "/odkne/naowz/fduq/fawhcurmp/007"       | "/odkne/naowz/fduq/fawhcurmp/007"       |
      | "/odkne/naowz/fduq/fawhcurmp/-"         | "/odkne/naowz/fduq/fawhcurmp/-"         |
      | "/odkne/naowz/fduq/fawhcurmp/NaN"       | "/odkne/naowz/fduq/fawhcurmp/NaN"       |
      | "/odkne/naowz/fduq/fawhcurmp/-Infinity" | "/odkne/naowz/fduq/fawhcurmp/-Infinity" |
      | "/odkne/naowz/fduq/fawhcurmp/2.5f"      | "/odkne/naowz/fduq/fawhcurmp/2.5f"      |

  @generated @rows-4ed8d32e
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | url                                                   | outcome                                               |
      | "é/odkne/naowz/fduq/fawhcurmp/17223é"                 | "é/odkne/naowz/fduq/fawhcurmp/17223é"                 |
      | "/odkne/naowz/fduéq/fawhcurmp/17223"                  | "/odkne/naowz/fduéq/fawhcurmp/17223"                  |
      | "é"                                                   | "é"                                                   |
      | "日/odkne/naowz/fduq/fawhcurmp/17223日"                 | "日/odkne/naowz/fduq/fawhcurmp/17223日"                 |
      | "/odkne/naowz/fdu日q/fawhcurmp/17223"                  | "/odkne/naowz/fdu日q/fawhcurmp/17223"                  |
      | "日"                                                   | "日"                                                   |
      | "<U+1F980>/odkne/naowz/fduq/fawhcurmp/17223<U+1F980>" | "<U+1F980>/odkne/naowz/fduq/fawhcurmp/17223<U+1F980>" |
      | "/odkne/naowz/fdu<U+1F980>q/fawhcurmp/17223"          | "/odkne/naowz/fdu<U+1F980>q/fawhcurmp/17223"          |
      | "<U+1F980>"                                           | "<U+1F980>"                                           |
      | "e<U+0301>/odkne/naowz/fduq/fawhcurmp/17223e<U+0301>" | "e<U+0301>/odkne/naowz/fduq/fawhcurmp/17223e<U+0301>" |
      | "/odkne/naowz/fdue<U+0301>q/fawhcurmp/17223"          | "/odkne/naowz/fdue<U+0301>q/fawhcurmp/17223"          |
      | "ß<U+FB01>/odkne/naowz/fduq/fawhcurmp/17223ß<U+FB01>" | "ß<U+FB01>/odkne/naowz/fduq/fawhcurmp/17223ß<U+FB01>" |
      | "/odkne/naowz/fduß<U+FB01>q/fawhcurmp/17223"          | "/odkne/naowz/fduß<U+FB01>q/fawhcurmp/17223"          |
      | "İ/odkne/naowz/fduq/fawhcurmp/17223İ"                 | "İ/odkne/naowz/fduq/fawhcurmp/17223İ"                 |
      | "/odkne/naowz/fduİq/fawhcurmp/17223"                  | "/odkne/naowz/fduİq/fawhcurmp/17223"                  |
      | "<U+212A>/odkne/naowz/fduq/fawhcurmp/17223<U+212A>"   | "<U+212A>/odkne/naowz/fduq/fawhcurmp/17223<U+212A>"   |
      | "/odkne/naowz/fdu<U+212A>q/fawhcurmp/17223"           | "/odkne/naowz/fdu<U+212A>q/fawhcurmp/17223"           |
      | "ıſ/odkne/naowz/fduq/fawhcurmp/17223ıſ"               | "ıſ/odkne/naowz/fduq/fawhcurmp/17223ıſ"               |
      | "/odkne/naowz/fduıſq/fawhcurmp/17223"                 | "/odkne/naowz/fduıſq/fawhcurmp/17223"                 |
      | "ǆ/odkne/naowz/fduq/fawhcurmp/17223ǆ"                 | "ǆ/odkne/naowz/fduq/fawhcurmp/17223ǆ"                 |
      | "/odkne/naowz/fduǆq/fawhcurmp/17223"                  | "/odkne/naowz/fduǆq/fawhcurmp/17223"                  |
      | "<U+2C5F><U+A7CF>/odkne/naowz/fduq/fawhcurmp/17223<U+2C5F><U+A7CF>" | "<U+2C5F><U+A7CF>/odkne/naowz/fduq/fawhcurmp/17223<U+2C5F><U+A7CF>" |
      | "/odkne/naowz/fdu<U+2C5F><U+A7CF>q/fawhcurmp/17223"   | "/odkne/naowz/fdu<U+2C5F><U+A7CF>q/fawhcurmp/17223"   |
      | "<U+0967>/odkne/naowz/fduq/fawhcurmp/17223<U+0967>"   | "<U+0967>/odkne/naowz/fduq/fawhcurmp/17223<U+0967>"   |
      | "/odkne/naowz/fduq/fawhcurmp/<U+0967>"                | "/odkne/naowz/fduq/fawhcurmp/<U+0967>"                |
      | "<U+FF11><U+FF21>/odkne/naowz/fduq/fawhcurmp/17223<U+FF11><U+FF21>" | "<U+FF11><U+FF21>/odkne/naowz/fduq/fawhcurmp/17223<U+FF11><U+FF21>" |
      | "/odkne/naowz/fduq/fawhcurmp/<U+FF11><U+FF21>"        | "/odkne/naowz/fduq/fawhcurmp/<U+FF11><U+FF21>"        |
      | "<U+00A0>/odkne/naowz/fduq/fawhcurmp/17223<U+00A0>"   | "<U+00A0>/odkne/naowz/fduq/fawhcurmp/17223<U+00A0>"   |
      | "/odkne/naowz/fdu<U+00A0>q/fawhcurmp/17223"           | "/odkne/naowz/fdu<U+00A0>q/fawhcurmp/17223"           |
      | "<U+2003>/odkne/naowz/fduq/fawhcurmp/17223<U+2003>"   | "<U+2003>/odkne/naowz/fduq/fawhcurmp/17223<U+2003>"   |
      | "/odkne/naowz/fdu<U+2003>q/fawhcurmp/17223"           | "/odkne/naowz/fdu<U+2003>q/fawhcurmp/17223"           |
      | "<U+0002>/odkne/naowz/fduq/fawhcurmp/17223<U+0002>"   | "<U+0002>/odkne/naowz/fduq/fawhcurmp/17223<U+0002>"   |
      | "/odkne/naowz/fdu<U+0002>q/fawhcurmp/17223"           | "/odkne/naowz/fdu<U+0002>q/fawhcurmp/17223"           |
      | "<U+001F>/odkne/naowz/fduq/fawhcurmp/17223<U+001F>"   | "<U+001F>/odkne/naowz/fduq/fawhcurmp/17223<U+001F>"   |
      | "/odkne/naowz/fdu<U+001F>q/fawhcurmp/17223"           | "/odkne/naowz/fdu<U+001F>q/fawhcurmp/17223"           |
      | "<U+0009><U+000B><U+000C>/odkne/naowz/fduq/fawhcurmp/17223<U+0009><U+000B><U+000C>" | "<U+0009><U+000B><U+000C>/odkne/naowz/fduq/fawhcurmp/17223<U+0009><U+000B><U+000C>" |
      | "/odkne/naowz/fdu<U+0009><U+000B><U+000C>q/fawhcurmp/17223" | "/odkne/naowz/fdu<U+0009><U+000B><U+000C>q/fawhcurmp/17223" |
      | "<U+000D><U+000A>/odkne/naowz/fduq/fawhcurmp/17223<U+000D><U+000A>" | "<U+000D><U+000A>/odkne/naowz/fduq/fawhcurmp/17223<U+000D><U+000A>" |
      | "/odkne/naowz/fdu<U+000D><U+000A>q/fawhcurmp/17223"   | "/odkne/naowz/fdu<U+000D><U+000A>q/fawhcurmp/17223"   |
      | "<U+0085><U+2028>/odkne/naowz/fduq/fawhcurmp/17223<U+0085><U+2028>" | "<U+0085><U+2028>/odkne/naowz/fduq/fawhcurmp/17223<U+0085><U+2028>" |
      | "/odkne/naowz/fdu<U+0085><U+2028>q/fawhcurmp/17223"   | "/odkne/naowz/fdu<U+0085><U+2028>q/fawhcurmp/17223"   |
      | "<U+0000>/odkne/naowz/fduq/fawhcurmp/17223<U+0000>"   | "<U+0000>/odkne/naowz/fduq/fawhcurmp/17223<U+0000>"   |
      | "/odkne/naowz/fdu<U+0000>q/fawhcurmp/17223"           | "/odkne/naowz/fdu<U+0000>q/fawhcurmp/17223"           |
      | "<U+FEFF><U+FFFD>/odkne/naowz/fduq/fawhcurmp/17223<U+FEFF><U+FFFD>" | "<U+FEFF><U+FFFD>/odkne/naowz/fduq/fawhcurmp/17223<U+FEFF><U+FFFD>" |
      | "/odkne/naowz/fdu<U+FEFF><U+FFFD>q/fawhcurmp/17223"   | "/odkne/naowz/fdu<U+FEFF><U+FFFD>q/fawhcurmp/17223"   |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>/odkne/naowz/fduq/fawhcurmp/17223<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>/odkne/naowz/fduq/fawhcurmp/17223<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" |
      | "/odkne/naowz/fdu<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>q/fawhcurmp/17223" | "/odkne/naowz/fdu<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>q/fawhcurmp/17223" |
      | "/ODKNE/NAOWZ/FDUQ/FAWHCURMP/17223"                   | "/ODKNE/NAOWZ/FDUQ/FAWHCURMP/17223"                   |
      | "Hello, World!"                                       | "Hello, World!"                                       |
      | "UPPER lower"                                         | "UPPER lower"                                         |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"                | throws java.lang.IllegalArgumentException             |
      | "/09:@AZ[`az{"                                        | "/09:@AZ[`az{"                                        |
      | "Α1Σ ΑΣ-Α"                                            | "Α1Σ ΑΣ-Α"                                            |
      | "café crème"                                          | "café crème"                                          |
      | "a<U+000D>b"                                          | "a<U+000D>b"                                          |
      | "a%20b+c%C3%A9%e2%82%ac"                              | "a b cé€"                                             |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                         | "<U+FFFD><U+FFFD><U+FFFD><U+FFFD><U+FFFD>"            |
      | "<U+003C>U+0041> \\n \\\|"                            | "<U 0041> \\n \\\|"                                   |

  @generated @rows-2c47d47a
  Scenario: Duplicate rows
    Then each row has its outcome:
      | url                                      | outcome                                   |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"        | "https://frja.com/tlezxi"                 |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"        | "https://frja.com/tlezxi"                 |
      | "https%3A%2F%2Fysosatyi.com%2Fujwbbixhw" | "https://ysosatyi.com/ujwbbixhw"          |
      | "https%3A%2F%2Fysosatyi.com%2Fujwbbixhw" | "https://ysosatyi.com/ujwbbixhw"          |
      | "%"                                      | throws java.lang.IllegalArgumentException |
      | "%"                                      | throws java.lang.IllegalArgumentException |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"        | "https://frja.com/tlezxi"                 |

  @generated @rows-39c6792f
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | url                                                 | outcome                                   |
      | null                                                | null                                      |
      | "https%3A%2F%2Ffrja.com%2Ftlezxi"                   | "https://frja.com/tlezxi"                 |
      | "%"                                                 | throws java.lang.IllegalArgumentException |
      | "https%3A%2F%2Fysosatyi.com%2Fujwbbixhw"            | "https://ysosatyi.com/ujwbbixhw"          |
      | null                                                | null                                      |
      | "https%3A%2F%2Fmiqlafvw.com%2Fmcoy"                 | "https://miqlafvw.com/mcoy"               |
      | "%"                                                 | throws java.lang.IllegalArgumentException |
      | "https%3A%2F%2Fyrtyepaly.com%2Fiowxlochx%2Fndbydow" | "https://yrtyepaly.com/iowxlochx/ndbydow" |
      | null                                                | null                                      |
      | "/search?q=yefkueb+jmu%20tfsjzj&page=7"             | "/search?q=yefkueb jmu tfsjzj&page=7"     |
