Feature: (text STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "text STRING" that returns "STRING"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 899dd0578aae41b91e8d347b079c35421315a405208897253ec03612bd240d86

  @generated @rows-b223cfc5
  Scenario: Typical values
    Then each row has its outcome:
      | text                                                    | outcome                       |
      | "rja"                                                   | "rja"                         |
      | "https://zxiqa.com/sosatyihx/jwbbixhw?id=643&ref=lafvw" | "https%3A%2F%2Fzxiqa.com%2Fsosatyihx%2Fjwbbixhw%3Fid%3D643%26ref%3Dlafvw" |
      | "oy tyr yepalyl iowxloch?"                              | "oy+tyr+yepalyl+iowxloch%3F"  |
      | "dowxptye uebo"                                         | "dowxptye+uebo"               |
      | "xstfsjz pauohxf tbemjbqr?"                             | "xstfsjz+pauohxf+tbemjbqr%3F" |
      | "https://qwsl.com/iodkneina/wzffduq/fawhcurm?id=1722&ref=dkut" | "https%3A%2F%2Fqwsl.com%2Fiodkneina%2Fwzffduq%2Ffawhcurm%3Fid%3D1722%26ref%3Ddkut" |

  @generated @rows-b9e49719
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | text | outcome | why                         |
      | ""   | ""      | UrlEncode.java:6: a branch  |
      | null | null    | UrlEncode.java:11: a branch |

  @generated @rows-cd0e26d8
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | text | outcome |
      | " "  | "+"     |

  @generated @rows-1070d1dd
  Scenario: Malformed input
    Then each row has its outcome:
      | text                    | outcome            |
      | "owxptye uebo"          | "owxptye+uebo"     |
      | "dowxptye ueb"          | "dowxptye+ueb"     |
      | "dowxpt"                | "dowxpt"           |
      | "dowxptxe uebo"         | "dowxptxe+uebo"    |
      | " dowxptye uebo"        | "+dowxptye+uebo"   |
      | "dowxptye uebo "        | "dowxptye+uebo+"   |
      | "dowxptye uebo<U+000A>" | "dowxptye+uebo%0A" |
      | "dowxptye uebox"        | "dowxptye+uebox"   |
      | "dowxptye uebo0"        | "dowxptye+uebo0"   |
      | "dowxptyeuebo"          | "dowxptyeuebo"     |
      | "dowxptye  uebo"        | "dowxptye++uebo"   |
      | " uebo"                 | "+uebo"            |
      | "dowxptye "             | "dowxptye+"        |
      | "null"                  | "null"             |
      | "?"                     | "%3F"              |
      | "%"                     | "%25"              |
      | "%G1"                   | "%25G1"            |
      | "%-1"                   | "%25-1"            |
      | "a,,b,,"                | "a%2C%2Cb%2C%2C"   |
      | ";"                     | "%3B"              |
      | "1.2.3"                 | "1.2.3"            |
      | "{""a"":"               | "%7B%22a%22%3A"    |
      | "@"                     | "%40"              |

  @generated @rows-0783d2b9
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | text                                | outcome                             |
      | "d"                                 | "d"                                 |
      | "dowxptye uebodowxptye uebodowxp"   | "dowxptye+uebodowxptye+uebodowxp"   |
      | "dowxptye uebodowxptye uebodowxpt"  | "dowxptye+uebodowxptye+uebodowxpt"  |
      | "dowxptye uebodowxptye uebodowxpty" | "dowxptye+uebodowxptye+uebodowxpty" |
      | "dowxptye uebodowxptye uebodowxptye uebodowxptye uebodowxptye ueb" | "dowxptye+uebodowxptye+uebodowxptye+uebodowxptye+uebodowxptye+ueb" |
      | "dowxptye uebodowxptye uebodowxptye uebodowxptye uebodowxptye uebo" | "dowxptye+uebodowxptye+uebodowxptye+uebodowxptye+uebodowxptye+uebo" |
      | "255"                               | "255"                               |
      | "256"                               | "256"                               |
      | "2147483647"                        | "2147483647"                        |
      | "2147483648"                        | "2147483648"                        |
      | "-2147483648"                       | "-2147483648"                       |
      | "9223372036854775807"               | "9223372036854775807"               |
      | "9223372036854775808"               | "9223372036854775808"               |

  @generated @rows-67dfbf29
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | text        | outcome     |
      | "0"         | "0"         |
      | "-0"        | "-0"        |
      | "+7"        | "%2B7"      |
      | "-1"        | "-1"        |
      | "007"       | "007"       |
      | "-"         | "-"         |
      | "NaN"       | "NaN"       |
      | "-Infinity" | "-Infinity" |
      | "2.5f"      | "2.5f"      |

  @generated @rows-8b952081
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | text                                            | outcome                                             |
      | "édowxptye ueboé"                               | "%C3%A9dowxptye+uebo%C3%A9"                         |
      | "dowxptéye uebo"                                | "dowxpt%C3%A9ye+uebo"                               |
      | "é"                                             | "%C3%A9"                                            |
      | "日dowxptye uebo日"                               | "%E6%97%A5dowxptye+uebo%E6%97%A5"                   |
      | "dowxpt日ye uebo"                                | "dowxpt%E6%97%A5ye+uebo"                            |
      | "日"                                             | "%E6%97%A5"                                         |
      | "<U+1F980>dowxptye uebo<U+1F980>"               | "%F0%9F%A6%80dowxptye+uebo%F0%9F%A6%80"             |
      | "dowxpt<U+1F980>ye uebo"                        | "dowxpt%F0%9F%A6%80ye+uebo"                         |
      | "<U+1F980>"                                     | "%F0%9F%A6%80"                                      |
      | "e<U+0301>dowxptye ueboe<U+0301>"               | "e%CC%81dowxptye+ueboe%CC%81"                       |
      | "dowxpte<U+0301>ye uebo"                        | "dowxpte%CC%81ye+uebo"                              |
      | "ß<U+FB01>dowxptye ueboß<U+FB01>"               | "%C3%9F%EF%AC%81dowxptye+uebo%C3%9F%EF%AC%81"       |
      | "dowxptß<U+FB01>ye uebo"                        | "dowxpt%C3%9F%EF%AC%81ye+uebo"                      |
      | "İdowxptye ueboİ"                               | "%C4%B0dowxptye+uebo%C4%B0"                         |
      | "dowxptİye uebo"                                | "dowxpt%C4%B0ye+uebo"                               |
      | "<U+212A>dowxptye uebo<U+212A>"                 | "%E2%84%AAdowxptye+uebo%E2%84%AA"                   |
      | "dowxpt<U+212A>ye uebo"                         | "dowxpt%E2%84%AAye+uebo"                            |
      | "ıſdowxptye ueboıſ"                             | "%C4%B1%C5%BFdowxptye+uebo%C4%B1%C5%BF"             |
      | "dowxptıſye uebo"                               | "dowxpt%C4%B1%C5%BFye+uebo"                         |
      | "ǆdowxptye ueboǆ"                               | "%C7%86dowxptye+uebo%C7%86"                         |
      | "dowxptǆye uebo"                                | "dowxpt%C7%86ye+uebo"                               |
      | "<U+2C5F><U+A7CF>dowxptye uebo<U+2C5F><U+A7CF>" | "%E2%B1%9F%EA%9F%8Fdowxptye+uebo%E2%B1%9F%EA%9F%8F" |
      | "dowxpt<U+2C5F><U+A7CF>ye uebo"                 | "dowxpt%E2%B1%9F%EA%9F%8Fye+uebo"                   |
      | "<U+0967>dowxptye uebo<U+0967>"                 | "%E0%A5%A7dowxptye+uebo%E0%A5%A7"                   |
      | "<U+0967>"                                      | "%E0%A5%A7"                                         |
      | "<U+FF11><U+FF21>dowxptye uebo<U+FF11><U+FF21>" | "%EF%BC%91%EF%BC%A1dowxptye+uebo%EF%BC%91%EF%BC%A1" |
      | "<U+FF11><U+FF21>"                              | "%EF%BC%91%EF%BC%A1"                                |
      | "<U+00A0>dowxptye uebo<U+00A0>"                 | "%C2%A0dowxptye+uebo%C2%A0"                         |
      | "dowxpt<U+00A0>ye uebo"                         | "dowxpt%C2%A0ye+uebo"                               |
      | "<U+2003>dowxptye uebo<U+2003>"                 | "%E2%80%83dowxptye+uebo%E2%80%83"                   |
      | "dowxpt<U+2003>ye uebo"                         | "dowxpt%E2%80%83ye+uebo"                            |
      | "<U+0002>dowxptye uebo<U+0002>"                 | "%02dowxptye+uebo%02"                               |
      | "dowxpt<U+0002>ye uebo"                         | "dowxpt%02ye+uebo"                                  |
      | "<U+001F>dowxptye uebo<U+001F>"                 | "%1Fdowxptye+uebo%1F"                               |
      | "dowxpt<U+001F>ye uebo"                         | "dowxpt%1Fye+uebo"                                  |
      | "<U+0009><U+000B><U+000C>dowxptye uebo<U+0009><U+000B><U+000C>" | "%09%0B%0Cdowxptye+uebo%09%0B%0C"                   |
      | "dowxpt<U+0009><U+000B><U+000C>ye uebo"         | "dowxpt%09%0B%0Cye+uebo"                            |
      | "<U+000D><U+000A>dowxptye uebo<U+000D><U+000A>" | "%0D%0Adowxptye+uebo%0D%0A"                         |
      | "dowxpt<U+000D><U+000A>ye uebo"                 | "dowxpt%0D%0Aye+uebo"                               |
      | "<U+0085><U+2028>dowxptye uebo<U+0085><U+2028>" | "%C2%85%E2%80%A8dowxptye+uebo%C2%85%E2%80%A8"       |
      | "dowxpt<U+0085><U+2028>ye uebo"                 | "dowxpt%C2%85%E2%80%A8ye+uebo"                      |
      | "<U+0000>dowxptye uebo<U+0000>"                 | "%00dowxptye+uebo%00"                               |
      | "dowxpt<U+0000>ye uebo"                         | "dowxpt%00ye+uebo"                                  |
      | "<U+FEFF><U+FFFD>dowxptye uebo<U+FEFF><U+FFFD>" | "%EF%BB%BF%EF%BF%BDdowxptye+uebo%EF%BB%BF%EF%BF%BD" |
      | "dowxpt<U+FEFF><U+FFFD>ye uebo"                 | "dowxpt%EF%BB%BF%EF%BF%BDye+uebo"                   |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>dowxptye uebo<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "%7F%C2%80%DF%BF%E0%A0%80%EF%BF%BF%F0%90%80%80%F4%8F%BF%BFdowxptye+uebo%7F%C2%80%DF%BF%E0%A0%80%EF%BF%BF%F0%90%80%80%F4%8F%BF%BF" |
      | "dowxpt<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>ye uebo" | "dowxpt%7F%C2%80%DF%BF%E0%A0%80%EF%BF%BF%F0%90%80%80%F4%8F%BF%BFye+uebo" |
      | "DOWXPTYE UEBO"                                 | "DOWXPTYE+UEBO"                                     |
      | "Hello, World!"                                 | "Hello%2C+World%21"                                 |
      | "UPPER lower"                                   | "UPPER+lower"                                       |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"          | "+%21%22%23%24%25%26%27%28%29*%2B%2C-.%2F%3A%3B%3C%3D%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D%7E" |
      | "/09:@AZ[`az{"                                  | "%2F09%3A%40AZ%5B%60az%7B"                          |
      | "Α1Σ ΑΣ-Α"                                      | "%CE%911%CE%A3+%CE%91%CE%A3-%CE%91"                 |
      | "café crème"                                    | "caf%C3%A9+cr%C3%A8me"                              |
      | "a<U+000D>b"                                    | "a%0Db"                                             |
      | "a%20b+c%C3%A9%e2%82%ac"                        | "a%2520b%2Bc%25C3%25A9%25e2%2582%25ac"              |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                   | "%25ED%25B0%2581%25FF%25C0%2580%25F0%259F%2598"     |
      | "<U+003C>U+0041> \\n \\\|"                      | "%3CU%2B0041%3E+%5Cn+%5C%7C"                        |
      | "<U+FF21>"                                      | "%EF%BC%A1"                                         |

  @generated @rows-b248e9ee
  Scenario: Duplicate rows
    Then each row has its outcome:
      | text  | outcome |
      | "rja" | "rja"   |
      | "rja" | "rja"   |
      | null  | null    |
      | null  | null    |
      | "rja" | "rja"   |

  @generated @rows-8469a850
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | text                                                    | outcome                      |
      | null                                                    | null                         |
      | "rja"                                                   | "rja"                        |
      | null                                                    | null                         |
      | "https://zxiqa.com/sosatyihx/jwbbixhw?id=643&ref=lafvw" | "https%3A%2F%2Fzxiqa.com%2Fsosatyihx%2Fjwbbixhw%3Fid%3D643%26ref%3Dlafvw" |
      | null                                                    | null                         |
      | "oy tyr yepalyl iowxloch?"                              | "oy+tyr+yepalyl+iowxloch%3F" |
