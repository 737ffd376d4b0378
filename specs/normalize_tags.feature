Feature: (tags ARRAY<STRING>) -> ARRAY<STRING>
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "tags ARRAY<STRING>" that returns "ARRAY<STRING>"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 660ae2d0a1ec00754e58cd6b00387d41469381b7315b4c734d47e8df72ed7b00

  @generated @rows-d8ea1c58
  Scenario: Typical values
    Then each row has its outcome:
      | tags                          | outcome                       |
      | ["GPU", "Spark"]              | ["gpu", "spark"]              |
      | ["iqaryüsa", "Oujwbbixhw jiqla", " Lcoyof_jyepaly", "dxlochxpn"] | ["iqary-sa", "oujwbbixhw-jiqla", "lcoyof-jyepaly", "dxlochxpn"] |
      | ["#eyefkueb-Mmuxs", "GPU", "nauohxf_Dmj", "#dtb_lxxio", " Raowzff", " Ahcurmpmeu", "Utfdefyzr"] | ["eyefkueb-mmuxs", "gpu", "nauohxf-dmj", "dtb-lxxio", "raowzff", "ahcurmpmeu", "utfdefyzr"] |
      | ["#qvmmlk-frqi"]              | ["qvmmlk-frqi"]               |
      | [" Hgfmopq", "tfmbdjqk", "Spark", "#Ihbtpjhd", "#Qylm_xahnnz"] | ["hgfmopq", "tfmbdjqk", "spark", "ihbtpjhd", "qylm-xahnnz"] |
      | ["spark", "Machine Learning"] | ["spark", "machine-learning"] |

  @generated @rows-29e845aa
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | tags   | outcome | why                             |
      | []     | []      | NormalizeTags.java:9: a branch  |
      | null   | null    | NormalizeTags.java:16: a branch |
      | [null] | []      | NormalizeTags.java:19: a branch |
      | [""]   | []      | NormalizeTags.java:24: a branch |
      | ["0"]  | ["0"]   | NormalizeTags.java:25: a branch |

  @generated @rows-fafe7811
  Scenario: Where Java differs from native code
    Then each row has its outcome:
      | tags   | outcome | why                                             |
      | ["İ"]  | ["i"]   | NormalizeTags.java:24: case goes beyond ASCII   |
      | ["İa"] | ["i-a"] | NormalizeTags.java:24: lower case can be longer |

  @generated @rows-69843727
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | tags         | outcome |
      | [null, null] | []      |

  @generated @rows-9c71d5e2
  Scenario: Nested empties and nested nulls
    Then each row has its outcome:
      | tags  | outcome |
      | [" "] | []      |

  @generated @rows-469e55f0
  Scenario: Malformed input
    Then each row has its outcome:
      | tags                             | outcome          |
      | ["#qvmmlk-frqi", "#qvmmlk-frqi"] | ["qvmmlk-frqi"]  |
      | ["qvmmlk-frqi"]                  | ["qvmmlk-frqi"]  |
      | ["#qvmmlk-frq"]                  | ["qvmmlk-frq"]   |
      | ["#qvmml"]                       | ["qvmml"]        |
      | ["#qvmmlx-frqi"]                 | ["qvmmlx-frqi"]  |
      | [" #qvmmlk-frqi"]                | ["qvmmlk-frqi"]  |
      | ["#qvmmlk-frqi "]                | ["qvmmlk-frqi"]  |
      | ["#qvmmlk-frqi<U+000A>"]         | ["qvmmlk-frqi"]  |
      | ["#qvmmlk-frqix"]                | ["qvmmlk-frqix"] |
      | ["#qvmmlk-frqi0"]                | ["qvmmlk-frqi0"] |
      | ["##qvmmlk-frqi"]                | ["qvmmlk-frqi"]  |
      | ["#qvmmlk-frqi#"]                | ["qvmmlk-frqi"]  |
      | ["#"]                            | []               |
      | ["#qvmmlkfrqi"]                  | ["qvmmlkfrqi"]   |
      | ["#qvmmlk--frqi"]                | ["qvmmlk-frqi"]  |
      | ["#qvmmlk-frqi-"]                | ["qvmmlk-frqi"]  |
      | ["-frqi"]                        | ["frqi"]         |
      | ["#qvmmlk-"]                     | ["qvmmlk"]       |
      | ["null"]                         | ["null"]         |
      | ["?"]                            | []               |
      | ["%"]                            | []               |
      | ["%G1"]                          | ["g1"]           |
      | ["%-1"]                          | ["1"]            |
      | ["a,,b,,"]                       | ["a-b"]          |
      | [";"]                            | []               |
      | ["1.2.3"]                        | ["1-2-3"]        |
      | ["{""a"":"]                      | ["a"]            |
      | ["@"]                            | []               |

  @generated @rows-1d8509bf
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | tags                                  | outcome                              |
      | ["#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi"] | ["qvmmlk-frqi"]                      |
      | ["#qvmmlk-frqi#qvmmlk-frqi#qvmmlk"]   | ["qvmmlk-frqi-qvmmlk-frqi-qvmmlk"]   |
      | ["#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-"]  | ["qvmmlk-frqi-qvmmlk-frqi-qvmmlk"]   |
      | ["#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-f"] | ["qvmmlk-frqi-qvmmlk-frqi-qvmmlk-f"] |
      | ["#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-frqi#qvm"] | ["qvmmlk-frqi-qvmmlk-frqi-qvmmlk-frqi-qvmmlk-frqi-qvmmlk-frqi-qvm"] |
      | ["#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-frqi#qvmm"] | ["qvmmlk-frqi-qvmmlk-frqi-qvmmlk-frqi-qvmmlk-frqi-qvmmlk-frqi-qvmm"] |
      | ["255"]                               | ["255"]                              |
      | ["256"]                               | ["256"]                              |
      | ["2147483647"]                        | ["2147483647"]                       |
      | ["2147483648"]                        | ["2147483648"]                       |
      | ["-2147483648"]                       | ["2147483648"]                       |
      | ["9223372036854775807"]               | ["9223372036854775807"]              |
      | ["9223372036854775808"]               | ["9223372036854775808"]              |

  @generated @rows-05f8b3bd
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | tags          | outcome      |
      | ["-0"]        | ["0"]        |
      | ["+7"]        | ["7"]        |
      | ["-1"]        | ["1"]        |
      | ["007"]       | ["007"]      |
      | ["-"]         | []           |
      | ["NaN"]       | ["nan"]      |
      | ["-Infinity"] | ["infinity"] |
      | ["2.5f"]      | ["2-5f"]     |

  @generated @rows-d9cccbd4
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | tags                                             | outcome                        |
      | ["é#qvmmlk-frqié"]                               | ["qvmmlk-frqi"]                |
      | ["#qvmmlék-frqi"]                                | ["qvmml-k-frqi"]               |
      | ["é"]                                            | []                             |
      | ["日#qvmmlk-frqi日"]                               | ["qvmmlk-frqi"]                |
      | ["#qvmml日k-frqi"]                                | ["qvmml-k-frqi"]               |
      | ["日"]                                            | []                             |
      | ["<U+1F980>#qvmmlk-frqi<U+1F980>"]               | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+1F980>k-frqi"]                        | ["qvmml-k-frqi"]               |
      | ["<U+1F980>"]                                    | []                             |
      | ["e<U+0301>#qvmmlk-frqie<U+0301>"]               | ["e-qvmmlk-frqie"]             |
      | ["#qvmmle<U+0301>k-frqi"]                        | ["qvmmle-k-frqi"]              |
      | ["ß<U+FB01>#qvmmlk-frqiß<U+FB01>"]               | ["qvmmlk-frqi"]                |
      | ["#qvmmlß<U+FB01>k-frqi"]                        | ["qvmml-k-frqi"]               |
      | ["İ#qvmmlk-frqiİ"]                               | ["i-qvmmlk-frqii"]             |
      | ["#qvmmlİk-frqi"]                                | ["qvmmli-k-frqi"]              |
      | ["<U+212A>#qvmmlk-frqi<U+212A>"]                 | ["k-qvmmlk-frqik"]             |
      | ["#qvmml<U+212A>k-frqi"]                         | ["qvmmlkk-frqi"]               |
      | ["ıſ#qvmmlk-frqiıſ"]                             | ["qvmmlk-frqi"]                |
      | ["#qvmmlıſk-frqi"]                               | ["qvmml-k-frqi"]               |
      | ["ǆ#qvmmlk-frqiǆ"]                               | ["qvmmlk-frqi"]                |
      | ["#qvmmlǆk-frqi"]                                | ["qvmml-k-frqi"]               |
      | ["<U+2C5F><U+A7CF>#qvmmlk-frqi<U+2C5F><U+A7CF>"] | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+2C5F><U+A7CF>k-frqi"]                 | ["qvmml-k-frqi"]               |
      | ["<U+0967>#qvmmlk-frqi<U+0967>"]                 | ["qvmmlk-frqi"]                |
      | ["<U+0967>"]                                     | []                             |
      | ["<U+FF11><U+FF21>#qvmmlk-frqi<U+FF11><U+FF21>"] | ["qvmmlk-frqi"]                |
      | ["<U+FF11><U+FF21>"]                             | []                             |
      | ["<U+00A0>#qvmmlk-frqi<U+00A0>"]                 | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+00A0>k-frqi"]                         | ["qvmml-k-frqi"]               |
      | ["<U+2003>#qvmmlk-frqi<U+2003>"]                 | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+2003>k-frqi"]                         | ["qvmml-k-frqi"]               |
      | ["<U+0002>#qvmmlk-frqi<U+0002>"]                 | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+0002>k-frqi"]                         | ["qvmml-k-frqi"]               |
      | ["<U+001F>#qvmmlk-frqi<U+001F>"]                 | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+001F>k-frqi"]                         | ["qvmml-k-frqi"]               |
      | ["<U+0009><U+000B><U+000C>#qvmmlk-frqi<U+0009><U+000B><U+000C>"] | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+0009><U+000B><U+000C>k-frqi"]         | ["qvmml-k-frqi"]               |
      | ["<U+000D><U+000A>#qvmmlk-frqi<U+000D><U+000A>"] | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+000D><U+000A>k-frqi"]                 | ["qvmml-k-frqi"]               |
      | ["<U+0085><U+2028>#qvmmlk-frqi<U+0085><U+2028>"] | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+0085><U+2028>k-frqi"]                 | ["qvmml-k-frqi"]               |
      | ["<U+0000>#qvmmlk-frqi<U+0000>"]                 | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+0000>k-frqi"]                         | ["qvmml-k-frqi"]               |
      | ["<U+FEFF><U+FFFD>#qvmmlk-frqi<U+FEFF><U+FFFD>"] | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+FEFF><U+FFFD>k-frqi"]                 | ["qvmml-k-frqi"]               |
      | ["<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>#qvmmlk-frqi<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>"] | ["qvmmlk-frqi"]                |
      | ["#qvmml<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>k-frqi"] | ["qvmml-k-frqi"]               |
      | ["#QVMMLK-FRQI"]                                 | ["qvmmlk-frqi"]                |
      | ["Hello, World!"]                                | ["hello-world"]                |
      | ["UPPER lower"]                                  | ["upper-lower"]                |
      | [" !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"]         | []                             |
      | ["/09:@AZ[`az{"]                                 | ["09-az-az"]                   |
      | ["Α1Σ ΑΣ-Α"]                                     | ["1"]                          |
      | ["café crème"]                                   | ["caf-cr-me"]                  |
      | ["a<U+000D>b"]                                   | ["a-b"]                        |
      | ["a%20b+c%C3%A9%e2%82%ac"]                       | ["a-20b-c-c3-a9-e2-82-ac"]     |
      | ["%ED%B0%81%FF%C0%80%F0%9F%98"]                  | ["ed-b0-81-ff-c0-80-f0-9f-98"] |
      | ["<U+003C>U+0041> \\n \\\|"]                     | ["u-0041-n"]                   |
      | ["<U+FF21>", "<U+1F980>"]                        | []                             |

  @generated @rows-189c3ed6
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | tags                                               | outcome                                           |
      | ["#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi"] | ["qvmmlk-frqi"]                                   |
      | ["#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi"] | ["qvmmlk-frqi"]                                   |
      | ["#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi"] | ["qvmmlk-frqi"]                                   |
      | ["#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi"] | ["qvmmlk-frqi"]                                   |
      | ["#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi", "#qvmmlk-frqi"] | ["qvmmlk-frqi"]                                   |
      | ["#qvmml k-frqi"]                                  | ["qvmml-k-frqi"]                                  |
      | ["[^a-z0-9]+"]                                     | ["a-z0-9"]                                        |
      | ["#qvmml[^a-z0-9]+k-frqi"]                         | ["qvmml-a-z0-9-k-frqi"]                           |
      | ["#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-"]   | ["qvmmlk-frqi-qvmmlk-frqi-qvmmlk-frqi-qvmmlk"]    |
      | ["#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-f"]  | ["qvmmlk-frqi-qvmmlk-frqi-qvmmlk-frqi-qvmmlk-f"]  |
      | ["#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-frqi#qvmmlk-fr"] | ["qvmmlk-frqi-qvmmlk-frqi-qvmmlk-frqi-qvmmlk-fr"] |

  @generated @rows-30047990
  Scenario: Duplicate rows
    Then each row has its outcome:
      | tags             | outcome          |
      | ["GPU", "Spark"] | ["gpu", "spark"] |
      | ["GPU", "Spark"] | ["gpu", "spark"] |
      | null             | null             |
      | null             | null             |
      | ["GPU", "Spark"] | ["gpu", "spark"] |

  @generated @rows-f54986ea
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | tags             | outcome          |
      | null             | null             |
      | ["GPU", "Spark"] | ["gpu", "spark"] |
      | null             | null             |
      | ["iqaryüsa", "Oujwbbixhw jiqla", " Lcoyof_jyepaly", "dxlochxpn"] | ["iqary-sa", "oujwbbixhw-jiqla", "lcoyof-jyepaly", "dxlochxpn"] |
      | null             | null             |
      | ["#eyefkueb-Mmuxs", "GPU", "nauohxf_Dmj", "#dtb_lxxio", " Raowzff", " Ahcurmpmeu", "Utfdefyzr"] | ["eyefkueb-mmuxs", "gpu", "nauohxf-dmj", "dtb-lxxio", "raowzff", "ahcurmpmeu", "utfdefyzr"] |
