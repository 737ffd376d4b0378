Feature: (tags ARRAY<STRING>) -> ARRAY<STRING>
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 1
    And a function of "tags ARRAY<STRING>" that returns "ARRAY<STRING>"
    And outcomes from JDK 17.0.15 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 660ae2d0a1ec00754e58cd6b00387d41469381b7315b4c734d47e8df72ed7b00

  @generated @rows-60ed7848
  Scenario: Typical values
    Then each row has its outcome:
      | tags                                                  | outcome                                               |
      | ["GPU", "Spark"]                                      | ["gpu", "spark"]                                      |
      | ["iqaryüsa", "Oujwbbixhw jiqla", " Lcoyof_jyepaly", "dxlochxpn"] | ["iqary-sa", "oujwbbixhw-jiqla", "lcoyof-jyepaly", "dxlochxpn"] |
      | ["#eyefkueb-Mmuxs", "GPU", "nauohxf_Dmj", "#dtb_lxxio", " Raowzff", " Ahcurmpmeu", "Utfdefyzr"] | ["eyefkueb-mmuxs", "gpu", "nauohxf-dmj", "dtb-lxxio", "raowzff", "ahcurmpmeu", "utfdefyzr"] |
      | ["#qvmmlk-frqi"]                                      | ["qvmmlk-frqi"]                                       |
      | [" Hgfmopq", "tfmbdjqk", "Spark", "#Ihbtpjhd", "#Qylm_xahnnz"] | ["hgfmopq", "tfmbdjqk", "spark", "ihbtpjhd", "qylm-xahnnz"] |
      | ["spark", "Machine Learning"]                         | ["spark", "machine-learning"]                         |
      | ["hvrfkqvrz_Vozdo", "pmm_iibmkk", "Hqomofpr-vunezms"] | ["hvrfkqvrz-vozdo", "pmm-iibmkk", "hqomofpr-vunezms"] |
      | ["Machine Learning", "auitxxfhf_Nftdfeh", "#Jwjuycmoh Ujuju", "Erlrkfsrjm", "xhdm", "spark", "#Nxuew"] | ["machine-learning", "auitxxfhf-nftdfeh", "jwjuycmoh-ujuju", "erlrkfsrjm", "xhdm", "spark", "nxuew"] |

  @generated @rows-bfbc73a6
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | tags                       | outcome              |
      | null                       | null                 |
      | [null, "Machine Learning"] | ["machine-learning"] |
      | [null]                     | []                   |
      | [null, null]               | []                   |

  @generated @rows-9da3af0a
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | tags | outcome |
      | []   | []      |
      | [""] | []      |

  @generated @rows-c2a357b4
  Scenario: Nested empties and nested nulls
    Then each row has its outcome:
      | tags                     | outcome              |
      | ["", "Machine Learning"] | ["machine-learning"] |
      | ["spark", " "]           | ["spark"]            |

  @generated @rows-f9bc640f
  Scenario: Malformed input
    Then each row has its outcome:
      | tags                                   | outcome                        |
      | ["Machine Learning"]                   | ["machine-learning"]           |
      | ["spark", "Machine Learning", "spark"] | ["spark", "machine-learning"]  |
      | ["Machine Learning", "spark"]          | ["machine-learning", "spark"]  |
      | ["park", "Machine Learning"]           | ["park", "machine-learning"]   |
      | ["spark", "spar"]                      | ["spark", "spar"]              |
      | ["sp", "Machine Learning"]             | ["sp", "machine-learning"]     |
      | ["spark", "spxrk"]                     | ["spark", "spxrk"]             |
      | [" spark", "Machine Learning"]         | ["spark", "machine-learning"]  |
      | ["spark", "spark "]                    | ["spark"]                      |
      | ["spark<U+000A>", "Machine Learning"]  | ["spark", "machine-learning"]  |
      | ["spark", "sparkx"]                    | ["spark", "sparkx"]            |
      | ["spark0", "Machine Learning"]         | ["spark0", "machine-learning"] |
      | ["spark", "null"]                      | ["spark", "null"]              |
      | ["?", "Machine Learning"]              | ["machine-learning"]           |
      | ["spark", "%"]                         | ["spark"]                      |
      | ["%G1", "Machine Learning"]            | ["g1", "machine-learning"]     |
      | ["spark", "%-1"]                       | ["spark", "1"]                 |
      | ["a,,b,,", "Machine Learning"]         | ["a-b", "machine-learning"]    |
      | ["spark", ";"]                         | ["spark"]                      |
      | ["1.2.3", "Machine Learning"]          | ["1-2-3", "machine-learning"]  |
      | ["spark", "{""a"":"]                   | ["spark", "a"]                 |
      | ["@", "Machine Learning"]              | ["machine-learning"]           |

  @generated @rows-a1f9f605
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | tags                                                     | outcome                                                  |
      | ["spark"]                                                | ["spark"]                                                |
      | ["spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark"] | ["spark", "machine-learning"]                            |
      | ["s", "Machine Learning"]                                | ["s", "machine-learning"]                                |
      | ["spark", "sparksparksp"]                                | ["spark", "sparksparksp"]                                |
      | ["sparksparkspa", "Machine Learning"]                    | ["sparksparkspa", "machine-learning"]                    |
      | ["spark", "sparksparksparksparksparksparks"]             | ["spark", "sparksparksparksparksparksparks"]             |
      | ["sparksparksparksparksparksparksp", "Machine Learning"] | ["sparksparksparksparksparksparksp", "machine-learning"] |
      | ["spark", "sparksparksparksparksparksparkspa"]           | ["spark", "sparksparksparksparksparksparkspa"]           |
      | ["sparksparksparksparksparksparksparksparksparksparksparksparkspar", "Machine Learning"] | ["sparksparksparksparksparksparksparksparksparksparksparksparkspar", "machine-learning"] |
      | ["spark", "sparksparksparksparksparksparksparksparksparksparksparksparkspark"] | ["spark", "sparksparksparksparksparksparksparksparksparksparksparksparkspark"] |
      | ["255", "Machine Learning"]                              | ["255", "machine-learning"]                              |
      | ["spark", "256"]                                         | ["spark", "256"]                                         |
      | ["2147483647", "Machine Learning"]                       | ["2147483647", "machine-learning"]                       |
      | ["spark", "2147483648"]                                  | ["spark", "2147483648"]                                  |
      | ["-2147483648", "Machine Learning"]                      | ["2147483648", "machine-learning"]                       |
      | ["spark", "9223372036854775807"]                         | ["spark", "9223372036854775807"]                         |
      | ["9223372036854775808", "Machine Learning"]              | ["9223372036854775808", "machine-learning"]              |

  @generated @rows-c879babc
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | tags                         | outcome                      |
      | ["0", "Machine Learning"]    | ["0", "machine-learning"]    |
      | ["spark", "-0"]              | ["spark", "0"]               |
      | ["+7", "Machine Learning"]   | ["7", "machine-learning"]    |
      | ["spark", "-1"]              | ["spark", "1"]               |
      | ["007", "Machine Learning"]  | ["007", "machine-learning"]  |
      | ["spark", "-"]               | ["spark"]                    |
      | ["NaN", "Machine Learning"]  | ["nan", "machine-learning"]  |
      | ["spark", "-Infinity"]       | ["spark", "infinity"]        |
      | ["2.5f", "Machine Learning"] | ["2-5f", "machine-learning"] |

  @generated @rows-837878e5
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | tags                                                  | outcome                                        |
      | ["ésparké", "Machine Learning"]                       | ["spark", "machine-learning"]                  |
      | ["spark", "spéark"]                                   | ["spark", "sp-ark"]                            |
      | ["é", "Machine Learning"]                             | ["machine-learning"]                           |
      | ["spark", "日spark日"]                                  | ["spark"]                                      |
      | ["sp日ark", "Machine Learning"]                        | ["sp-ark", "machine-learning"]                 |
      | ["spark", "日"]                                        | ["spark"]                                      |
      | ["<U+1F980>spark<U+1F980>", "Machine Learning"]       | ["spark", "machine-learning"]                  |
      | ["spark", "sp<U+1F980>ark"]                           | ["spark", "sp-ark"]                            |
      | ["<U+1F980>", "Machine Learning"]                     | ["machine-learning"]                           |
      | ["spark", "e<U+0301>sparke<U+0301>"]                  | ["spark", "e-sparke"]                          |
      | ["spe<U+0301>ark", "Machine Learning"]                | ["spe-ark", "machine-learning"]                |
      | ["spark", "ß<U+FB01>sparkß<U+FB01>"]                  | ["spark"]                                      |
      | ["spß<U+FB01>ark", "Machine Learning"]                | ["sp-ark", "machine-learning"]                 |
      | ["spark", "İsparkİ"]                                  | ["spark", "i-sparki"]                          |
      | ["spİark", "Machine Learning"]                        | ["spi-ark", "machine-learning"]                |
      | ["spark", "<U+212A>spark<U+212A>"]                    | ["spark", "ksparkk"]                           |
      | ["sp<U+212A>ark", "Machine Learning"]                 | ["spkark", "machine-learning"]                 |
      | ["spark", "ıſsparkıſ"]                                | ["spark"]                                      |
      | ["spıſark", "Machine Learning"]                       | ["sp-ark", "machine-learning"]                 |
      | ["spark", "ǆsparkǆ"]                                  | ["spark"]                                      |
      | ["spǆark", "Machine Learning"]                        | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+2C5F><U+A7CF>spark<U+2C5F><U+A7CF>"]    | ["spark"]                                      |
      | ["sp<U+2C5F><U+A7CF>ark", "Machine Learning"]         | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+0967>spark<U+0967>"]                    | ["spark"]                                      |
      | ["<U+0967>", "Machine Learning"]                      | ["machine-learning"]                           |
      | ["spark", "<U+FF11><U+FF21>spark<U+FF11><U+FF21>"]    | ["spark"]                                      |
      | ["<U+FF11><U+FF21>", "Machine Learning"]              | ["machine-learning"]                           |
      | ["spark", "<U+00A0>spark<U+00A0>"]                    | ["spark"]                                      |
      | ["sp<U+00A0>ark", "Machine Learning"]                 | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+2003>spark<U+2003>"]                    | ["spark"]                                      |
      | ["sp<U+2003>ark", "Machine Learning"]                 | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+0002>spark<U+0002>"]                    | ["spark"]                                      |
      | ["sp<U+0002>ark", "Machine Learning"]                 | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+001F>spark<U+001F>"]                    | ["spark"]                                      |
      | ["sp<U+001F>ark", "Machine Learning"]                 | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+0009><U+000B><U+000C>spark<U+0009><U+000B><U+000C>"] | ["spark"]                                      |
      | ["sp<U+0009><U+000B><U+000C>ark", "Machine Learning"] | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+000D><U+000A>spark<U+000D><U+000A>"]    | ["spark"]                                      |
      | ["sp<U+000D><U+000A>ark", "Machine Learning"]         | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+0085><U+2028>spark<U+0085><U+2028>"]    | ["spark"]                                      |
      | ["sp<U+0085><U+2028>ark", "Machine Learning"]         | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+0000>spark<U+0000>"]                    | ["spark"]                                      |
      | ["sp<U+0000>ark", "Machine Learning"]                 | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+FEFF><U+FFFD>spark<U+FEFF><U+FFFD>"]    | ["spark"]                                      |
      | ["sp<U+FEFF><U+FFFD>ark", "Machine Learning"]         | ["sp-ark", "machine-learning"]                 |
      | ["spark", "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>spark<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>"] | ["spark"]                                      |
      | ["sp<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>ark", "Machine Learning"] | ["sp-ark", "machine-learning"]                 |
      | ["spark", "SPARK"]                                    | ["spark"]                                      |
      | ["spark", "Hello, World!"]                            | ["spark", "hello-world"]                       |
      | ["UPPER lower", "Machine Learning"]                   | ["upper-lower", "machine-learning"]            |
      | ["spark", " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"]     | ["spark"]                                      |
      | ["/09:@AZ[`az{", "Machine Learning"]                  | ["09-az-az", "machine-learning"]               |
      | ["spark", "Α1Σ ΑΣ-Α"]                                 | ["spark", "1"]                                 |
      | ["café crème", "Machine Learning"]                    | ["caf-cr-me", "machine-learning"]              |
      | ["spark", "a<U+000D>b"]                               | ["spark", "a-b"]                               |
      | ["a%20b+c%C3%A9%e2%82%ac", "Machine Learning"]        | ["a-20b-c-c3-a9-e2-82-ac", "machine-learning"] |
      | ["spark", "%ED%B0%81%FF%C0%80%F0%9F%98"]              | ["spark", "ed-b0-81-ff-c0-80-f0-9f-98"]        |
      | ["<U+003C>U+0041> \\n \\\|", "Machine Learning"]      | ["u-0041-n", "machine-learning"]               |

  @generated @rows-26ec1bff
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | tags                                                    | outcome                                                 |
      | ["spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark"] | ["spark", "machine-learning"]                           |
      | ["spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning"] | ["spark", "machine-learning"]                           |
      | ["spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning"] | ["spark", "machine-learning"]                           |
      | ["spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark"] | ["spark", "machine-learning"]                           |
      | ["spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning", "spark", "Machine Learning"] | ["spark", "machine-learning"]                           |
      | ["[^a-z0-9]+", "Machine Learning"]                      | ["a-z0-9", "machine-learning"]                          |
      | ["spark", "sp[^a-z0-9]+ark"]                            | ["spark", "sp-a-z0-9-ark"]                              |
      | [" ", "Machine Learning"]                               | ["machine-learning"]                                    |
      | ["spark", "sp ark"]                                     | ["spark", "sp-ark"]                                     |
      | ["sparksparksparksparksparksparks", "Machine Learning"] | ["sparksparksparksparksparksparks", "machine-learning"] |
      | ["spark", "sparksparksparksparksparksparksp"]           | ["spark", "sparksparksparksparksparksparksp"]           |
      | ["sparksparksparksparksparksparkspa", "Machine Learning"] | ["sparksparksparksparksparksparkspa", "machine-learning"] |
      | ["spark", "sparksparksparksparksparksparksparksparkspar"] | ["spark", "sparksparksparksparksparksparksparksparkspar"] |
      | ["sparksparksparksparksparksparksparksparkspark", "Machine Learning"] | ["sparksparksparksparksparksparksparksparkspark", "machine-learning"] |
      | ["spark", "sparksparksparksparksparksparksparksparksparks"] | ["spark", "sparksparksparksparksparksparksparksparksparks"] |

  @generated @rows-6b6b7f59
  Scenario: Duplicate rows
    Then each row has its outcome:
      | tags             | outcome          |
      | ["GPU", "Spark"] | ["gpu", "spark"] |
      | ["GPU", "Spark"] | ["gpu", "spark"] |
      | ["iqaryüsa", "Oujwbbixhw jiqla", " Lcoyof_jyepaly", "dxlochxpn"] | ["iqary-sa", "oujwbbixhw-jiqla", "lcoyof-jyepaly", "dxlochxpn"] |
      | ["iqaryüsa", "Oujwbbixhw jiqla", " Lcoyof_jyepaly", "dxlochxpn"] | ["iqary-sa", "oujwbbixhw-jiqla", "lcoyof-jyepaly", "dxlochxpn"] |
      | null             | null             |
      | null             | null             |
      | ["GPU", "Spark"] | ["gpu", "spark"] |

  @generated @rows-889abb43
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | tags             | outcome          |
      | null             | null             |
      | ["GPU", "Spark"] | ["gpu", "spark"] |
      | null             | null             |
      | ["iqaryüsa", "Oujwbbixhw jiqla", " Lcoyof_jyepaly", "dxlochxpn"] | ["iqary-sa", "oujwbbixhw-jiqla", "lcoyof-jyepaly", "dxlochxpn"] |
      | null             | null             |
      | ["#eyefkueb-Mmuxs", "GPU", "nauohxf_Dmj", "#dtb_lxxio", " Raowzff", " Ahcurmpmeu", "Utfdefyzr"] | ["eyefkueb-mmuxs", "gpu", "nauohxf-dmj", "dtb-lxxio", "raowzff", "ahcurmpmeu", "utfdefyzr"] |
      | null             | null             |
      | ["#qvmmlk-frqi"] | ["qvmmlk-frqi"]  |
      | null             | null             |
      | [" Hgfmopq", "tfmbdjqk", "Spark", "#Ihbtpjhd", "#Qylm_xahnnz"] | ["hgfmopq", "tfmbdjqk", "spark", "ihbtpjhd", "qylm-xahnnz"] |
