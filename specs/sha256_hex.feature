Feature: (text STRING) -> STRING
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "text STRING" that returns "STRING"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 60be5351556d18b19287d71160dc94709bf528fd7bb7390066bbdee0951e9909

  @generated @rows-4b4848ad
  Scenario: Typical values
    Then each row has its outcome:
      | text                                   | outcome |
      | "frj.cmt@ezxiqary.com"                 | "1c3c9a971a4c0c3ba32557b3d13cbb601edce5255f1b33bc81ab679b9a640a7b" |
      | "atyihxuj.bbixhwrdr@iqlafvwe.com"      | "12f1854fe150675759a74446e09d63691b8c68020dcbdb2d3f1b6f466b47b85e" |
      | "oyo.tyrt@epalylxiowxl.com"            | "bca2daa5e4362de881342cbdc9df2ba149ada2d60daa88d5c48608d2ff26b8e4" |
      | "xpndb.dowxptyef@uebomgj.com"          | "41551656818f714b23ec1a0c5944c7ba7437ef7e2398764be1f59728d6c60559" |
      | "ebc3b5f6-c90c-84e3-fc02-751aab90b1ad" | "1b18509ac06cdc411f1ade894748ac9c3ea8140ead75051e6f193cc8409cb916" |
      | "xiodknein.owz@fduqtf.com"             | "e90110edb25302f1a7ee74ffc9750dfa0221b9c973201631a2e08dd39feabe09" |

  @generated @rows-b9e49719
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | text | outcome | why                         |
      | ""   | "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855" | Sha256Hex.java:8: a branch  |
      | null | null    | Sha256Hex.java:14: a branch |

  @generated @rows-cd0e26d8
  Scenario: Empty strings, arrays, maps and structs
    Then each row has its outcome:
      | text | outcome |
      | " "  | "36a9e7f1c95b82ffb99743e0c5c4ce95d83c9a430aac59f84ef3cbfab6145068" |

  @generated @rows-744f53a4
  Scenario: Malformed input
    Then each row has its outcome:
      | text                               | outcome |
      | "iodknein.owz@fduqtf.com"          | "905b4c4f67fa4a33373a0b6aaaf1376a747401cea0820197743dd92d51ca0a4a" |
      | "xiodknein.owz@fduqtf.co"          | "1b8a8dd7e6334405251064eb512865f636b309efec959ef9b9bb27de4d4e1b95" |
      | "xiodknein.ow"                     | "bf11a6d824e4a1ee22f8057a9df8b2d8518be27544773f8e47b8bcb3e5ec3f7e" |
      | "xiodknein.owx@fduqtf.com"         | "53b0e1a1b23373c855775c13bcbbcaf58c8a6d30079ab04b1c7ae6cc924b3735" |
      | " xiodknein.owz@fduqtf.com"        | "7a4f845348357de43a23e662ddf05c61d2227b3d2bdb38a88274a196bf870ac2" |
      | "xiodknein.owz@fduqtf.com "        | "21a13e249da7c5718e7482fcad8b02f36fa877fa8d6c0fc89f0038ffcd7f75e1" |
      | "xiodknein.owz@fduqtf.com<U+000A>" | "e682b37a5be26cc906dd84d643fca8c8af6ce0a3d6e9c5252e68134b599950fb" |
      | "xiodknein.owz@fduqtf.comx"        | "ffeedee0665cbd81145582235f90d265f6975809a9850b0910f68d5d73493b48" |
      | "xiodknein.owz@fduqtf.com0"        | "acee7e286e3f1b785ff7cbcee1f6013b4e13c770ddada7d171ee037de2c03e79" |
      | "xiodkneinowz@fduqtf.com"          | "f6887ce7e3418d32e1c16b5758877b8038e308a64aec2ca460ca8f0f9d700d0d" |
      | "xiodknein..owz@fduqtf.com"        | "ab0ba7ff04febca29c7bf8065c4153683eb1c61a2e76e0bd657c7b0f3fcee021" |
      | "xiodknein.owz@fduqtf.com."        | "2ee33863741ee59b4b846431a3afd9b305c44dafe41e3045da869c00e215d418" |
      | ".owz@fduqtf.com"                  | "a840ffe339cf204eff20890b597413044f195e5f02f5d577456300e586fdde78" |
      | "xiodknein."                       | "926ecc964dc5825b4cb070c20899335b93a0f9f5212465b717e8a190034ebd36" |
      | "xiodknein.owz@fduqtfcom"          | "a90a68042c640e48070bb453fdba2b086058aee8a8d9293405a3f1ade7367eb2" |
      | "xiodknein.owz@fduqtf..com"        | "5a47decd47694a92f4c75cfea063e006e483205b27c09e4cb7d367822dca767f" |
      | ".com"                             | "c8ad4da2dc70350e5843d133eb13d44536616bc76410687ffa8e0590a3754ea1" |
      | "xiodknein.owz@fduqtf."            | "ca057310d36de95a311de59b36883075ef7c4ab3bbd9e8687302f63a7add2c3d" |
      | "null"                             | "74234e98afe7498fb5daf1f36ac2d78acc339464f950703b8c019892f982b90b" |
      | "?"                                | "8a8de823d5ed3e12746a62ef169bcf372be0ca44f0a1236abc35df05d96928e1" |
      | "%"                                | "bbf3f11cb5b43e700273a78d12de55e4a7eab741ed2abf13787a4d2dc832b8ec" |
      | "%G1"                              | "8343c35caf570dbced7ffcc6a07d2ef091b4d0dd6bf6b7f3d7478b179fdc924e" |
      | "%-1"                              | "1f19141a74e08420c8b378fbf12d8db7d288105d529b7569c2d35ff240300e25" |
      | "a,,b,,"                           | "23168b252c56fb32136095e36884275074e17f0b9105b02c3c84f0a15ad57e45" |
      | ";"                                | "41b805ea7ac014e23556e98bb374702a08344268f92489a02f0880849394a1e4" |
      | "1.2.3"                            | "c47f5b18b8a430e698b9fe15e51f6119984e78334bcf3f45e210d30c37ef2f9e" |
      | "{""a"":"                          | "ffb38b22ee3e0ca90325ebce953a9846990f292faf44c50498771602e31cb61f" |
      | "@"                                | "c3641f8544d7c02f3580b07c0f9887f0c6a27ff5ab1d4a3e29caf197cfc299ae" |

  @generated @rows-8912f0ce
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | text                                | outcome |
      | "x"                                 | "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881" |
      | "xiodknein.owz"                     | "1d506a1fdbe73f7c7808e54397a12c1d6a4c43e62833853704c556585a42cd23" |
      | "xiodknein.owz@fduqtf.comxiodkne"   | "4b5117ee03809e6ad715b70f1104b3cdae1d136ebd575df5c84bbb54807deb45" |
      | "xiodknein.owz@fduqtf.comxiodknei"  | "8d6ad05f34995638bb516472b43e848e76b44f3ab1d7d53d8be7d954cef6f644" |
      | "xiodknein.owz@fduqtf.comxiodknein" | "cb4cb0c76ca0ec6d9dddab09e236801b1a37e75af0039b6c60d4a12dfb5a9155" |
      | "xiodknein.owz@fduqtf.comxiodknein.owz@fduqtf.comxiodknein.owz@fd" | "99130a82e95dfbbdc45ace0051e4883436e0669437412aca6dc18dc1375c6205" |
      | "xiodknein.owz@fduqtf.comxiodknein.owz@fduqtf.comxiodknein.owz@fdu" | "0272819b042c8495c29bc3dc224aa82d44efc6c9fdb1f6d5696ed8f265c37200" |
      | "255"                               | "9556b82499cc0aaf86aee7f0d253e17c61b7ef73d48a295f37d98f08b04ffa7f" |
      | "256"                               | "51e8ea280b44e16934d4d611901f3d3afc41789840acdff81942c2f65009cd52" |
      | "2147483647"                        | "972dcafa6fb4c2c88bce752fca4ab18c6bd88599330a4ad9813915b05bfbe76d" |
      | "2147483648"                        | "39f8d58187887b481fe709f7b323f2b876d9f522e9f7afef815c2089084a36d7" |
      | "-2147483648"                       | "56bb3b3a6aa1747def7c225256374c5e73f2fc46555adc47ea16e2d782159387" |
      | "9223372036854775807"               | "b34a1c30a715f6bf8b7243afa7fab883ce3612b7231716bdcbbdc1982e1aed29" |
      | "9223372036854775808"               | "c5c29af0c2b1ba23907ca40686689919361601e7740335050476b290f2f87ee8" |

  @generated @rows-67dfbf29
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | text        | outcome |
      | "0"         | "5feceb66ffc86f38d952786c6d696c79c2dbc239dd4e91b46729d73a27fb57e9" |
      | "-0"        | "ed79f26d03f412bde3db206601a698e0bb451bea9e3cc25289636ac17ea74b0a" |
      | "+7"        | "72b9fdd468dd3502e9de26691450d5d18b503eb0cd8fcdc4c3b300f2a8f2e549" |
      | "-1"        | "1bad6b8cf97131fceab8543e81f7757195fbb1d36b376ee994ad1cf17699c464" |
      | "007"       | "629f4cf9337b0d0c76f305d860f98894cfa8c279516b425747514ca8710deb97" |
      | "-"         | "3973e022e93220f9212c18d0d0c543ae7c309e46640da93a4a0314de999f5112" |
      | "NaN"       | "d5b592c05dc25b5032553f1b27f4139be95e881f73db33b02b05ab20c3f9981e" |
      | "-Infinity" | "c64ddf11bcd45660f0cf66dd0c22d2b4570ef3d3fc6527a9a6f6c722aefa3c39" |
      | "2.5f"      | "240a8130de8bd468df70d1a2710897212a45c2adbc9029b8677658c10e2a07cc" |

  @generated @rows-c71779c3
  Scenario: ASCII, Unicode and encoding-sensitive text
    Then each row has its outcome:
      | text                                               | outcome |
      | "éxiodknein.owz@fduqtf.comé"                       | "487309645050126f1b8ecb767e7e89b7b3ef69ddcce94074a5c3ac5a56fc0324" |
      | "xiodknein.owéz@fduqtf.com"                        | "ecc46e2fdad26d8bd85a1d9020aaab27011124efe7b79dcb65854d919fc6c994" |
      | "é"                                                | "4a99557e4033c3539de2eb65472017cad5f9557f7a0625a09f1c3f6e2ba69c4c" |
      | "日xiodknein.owz@fduqtf.com日"                       | "a0c7a6f6028a23951999ef3a3019d51793ce087a2a42617e4e07f1fe737c7ee6" |
      | "xiodknein.ow日z@fduqtf.com"                        | "47ef736199e4202ac48178dee3f5e12205f8292ea293dd5606b5412b5be1c488" |
      | "日"                                                | "85217f7aff77841438439fb3e7cf37bb3062fb026453c7692247d3a5641a0115" |
      | "<U+1F980>xiodknein.owz@fduqtf.com<U+1F980>"       | "08d2240241a15511bf02dbc10ec3c3e1b76afce6d3a67f550ec1da2efa7006bc" |
      | "xiodknein.ow<U+1F980>z@fduqtf.com"                | "33a89c513962c2dc63f2b5ea8532a768c8df6537943e60ac248bfa85481f4528" |
      | "<U+1F980>"                                        | "7224c588fa9887541bea6fc37a50363ce1c229547ba65c110095ad23b68c902d" |
      | "e<U+0301>xiodknein.owz@fduqtf.come<U+0301>"       | "6fcc3ef9cc835bd322efcad5dae8680a1e86f429203664cf57427752718dfdad" |
      | "xiodknein.owe<U+0301>z@fduqtf.com"                | "569d192a1dae1369a8a34f45833b5a65fb4c8b3a51e8c537d08570f19bf7608f" |
      | "ß<U+FB01>xiodknein.owz@fduqtf.comß<U+FB01>"       | "a38dc1074bca4e8554b20fce110ce147917220243b02e25d1041b8a9cfee864c" |
      | "xiodknein.owß<U+FB01>z@fduqtf.com"                | "f6230bf8e46860186ac8b5fe1564eb81e5ce0c0aee26dc56c203a6db735cff65" |
      | "İxiodknein.owz@fduqtf.comİ"                       | "288b86df7ae2e16f066fb4aec83ac1849e2791de1e2789df456c2668727c6c71" |
      | "xiodknein.owİz@fduqtf.com"                        | "34273804130f2381afc078b0b3acadf20c101f6789540ca56388f62c24842d93" |
      | "<U+212A>xiodknein.owz@fduqtf.com<U+212A>"         | "82541768d905045c44d062cff8c50af3f93bf9c12d4c08009e5d12f96d0b5a72" |
      | "xiodknein.ow<U+212A>z@fduqtf.com"                 | "363f9ce0645bfcd63ac2737ad2672c543bdf93cb679a03d1c0053223bc5ed0ab" |
      | "ıſxiodknein.owz@fduqtf.comıſ"                     | "4cdcdb94e674a500bb42bac952f4f52108ac4efc20fc15c5b09d09456eaa6b2e" |
      | "xiodknein.owıſz@fduqtf.com"                       | "339871a88dc077a271d42db1aec8f5e5c374ca25ecfddde39be4e58d0d5e1910" |
      | "ǆxiodknein.owz@fduqtf.comǆ"                       | "dd4b32646eaf259f19a160e604de45344985854598ab83dfeedfe45547a328ac" |
      | "xiodknein.owǆz@fduqtf.com"                        | "72f8f03b96e314541e708030416944ceb53de35d0d0fceb7eb514028e9642abd" |
      | "<U+2C5F><U+A7CF>xiodknein.owz@fduqtf.com<U+2C5F><U+A7CF>" | "ba945b346328149c67da4fc076aa0649cbe5a97bf4be5bd7ce19d1fff15b48c5" |
      | "xiodknein.ow<U+2C5F><U+A7CF>z@fduqtf.com"         | "149f9e1c9296f66e5c033cbf62db2278692d40044585c4d0580a6bf4c2859f32" |
      | "<U+0967>xiodknein.owz@fduqtf.com<U+0967>"         | "4c98a427861591b5e427e1f2d3659866c700bfce41aaed395c591cc763d3ca85" |
      | "<U+0967>"                                         | "850240c0737d875227e5a21c6d51a0f7644d8a1fc69623142882b82b5ddc18ac" |
      | "<U+FF11><U+FF21>xiodknein.owz@fduqtf.com<U+FF11><U+FF21>" | "b0bf1000679ece0a5649a8104ef242ee86f58f637957601f6a8d9ab19bfeebf2" |
      | "<U+FF11><U+FF21>"                                 | "8d35df758402e0bd3ca7a577520701e354567188b27a466eb76a15b491938b22" |
      | "<U+00A0>xiodknein.owz@fduqtf.com<U+00A0>"         | "8570ac2b3b4c92f1dd24903157409b7a29d21f60503c48b61ad1241ad516424a" |
      | "xiodknein.ow<U+00A0>z@fduqtf.com"                 | "63585d00c8634d7a7caccd428d0144453f38eec091eea8bb187fa7af8a596cd9" |
      | "<U+2003>xiodknein.owz@fduqtf.com<U+2003>"         | "62dd320e5d9f403fd60fc284233d70ed06bf1ceefe1a71d86fe758ab3140105f" |
      | "xiodknein.ow<U+2003>z@fduqtf.com"                 | "f0cb560b348408f3a4cd2d902f7d6605cf23fefadd7df984b6b36c13da105739" |
      | "<U+0002>xiodknein.owz@fduqtf.com<U+0002>"         | "95517c60a03ff4259d594fb46fc24d648b76c6e4ccb40fd90169cf7bae84bfd1" |
      | "xiodknein.ow<U+0002>z@fduqtf.com"                 | "94f8b566b3f1213b890d1d54972eadede1a53dc5c5996918d5b88e59a58068d4" |
      | "<U+001F>xiodknein.owz@fduqtf.com<U+001F>"         | "c56c7df362a6b0af3637b4b5c6a602e2e2b9ee1232c92836a1198bab8abd264a" |
      | "xiodknein.ow<U+001F>z@fduqtf.com"                 | "ef52bb4bbd98c8f432a4e842bdb7d3ed64b4983c6249a3786ed9cdad78d0d5b0" |
      | "<U+0009><U+000B><U+000C>xiodknein.owz@fduqtf.com<U+0009><U+000B><U+000C>" | "419ea72a1bf0787822a2f9d3c9af08b6d16f37a2455473460935a4aaaf975408" |
      | "xiodknein.ow<U+0009><U+000B><U+000C>z@fduqtf.com" | "cf64a8649d63ab83a5b13c7a86293e9672327fc9d15fe3dc0046789c4e816e5c" |
      | "<U+000D><U+000A>xiodknein.owz@fduqtf.com<U+000D><U+000A>" | "6cf3fdc51a4660a6646c06f04dab3db32101d086b4f68c936a4fa3a86bc0625e" |
      | "xiodknein.ow<U+000D><U+000A>z@fduqtf.com"         | "041e36498f14c620a026e65fb04800708f6eba34fcd091885b2e239070181a1c" |
      | "<U+0085><U+2028>xiodknein.owz@fduqtf.com<U+0085><U+2028>" | "9eaeb271011c6ef28942a9355e035823e945a54121ca4690f850faa7e358a977" |
      | "xiodknein.ow<U+0085><U+2028>z@fduqtf.com"         | "28293e08e7c114526d7fafd6726e372263123e10f84db3fac77704070fde8bfc" |
      | "<U+0000>xiodknein.owz@fduqtf.com<U+0000>"         | "1b09f22b71303bcd0c271085f2c9b5e39b5a2550ab15b83846c86f2e3bc9a3a0" |
      | "xiodknein.ow<U+0000>z@fduqtf.com"                 | "5253742147611dad3710a0b202387948527aebece758d1ab6ad1c1d760aeb336" |
      | "<U+FEFF><U+FFFD>xiodknein.owz@fduqtf.com<U+FEFF><U+FFFD>" | "f65b523aeb497a006ef81708bf5dd09c359ee47e97a7d2c1219d2cd4d68f964e" |
      | "xiodknein.ow<U+FEFF><U+FFFD>z@fduqtf.com"         | "3f9bf51444030b69f59c4fc2265f799d12f5c7ebb7028bd57d05bdb3dcae6297" |
      | "<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>xiodknein.owz@fduqtf.com<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>" | "df7861404c0795a07e08f6014242453294141e99625b01725298f1fd73ab57fb" |
      | "xiodknein.ow<U+007F><U+0080><U+07FF><U+0800><U+FFFF><U+10000><U+10FFFF>z@fduqtf.com" | "4e6f4bd903c5e6e723d874cf3e9807f3d3efd3c3a928516fa7bcb3cb95b82b08" |
      | "XIODKNEIN.OWZ@FDUQTF.COM"                         | "836e2ad610845e3a44ce1d4acccb489730c8205d606c0034a6bedf8686486bd9" |
      | "Hello, World!"                                    | "dffd6021bb2bd5b0af676290809ec3a53191dd81c7f70a4b28688a362182986f" |
      | "UPPER lower"                                      | "2793acf13b7cf389b15b40ac490b4d794dd5ed8508fb30f563a28cf8a5da2eac" |
      | " !""#$%&'()*+,-./:;<=>?@[\\]^_`{\|}~"             | "163b317adb8d2a281725e3c8c1cfb399932e33738f1983baa9a73d8fdcef9f8d" |
      | "/09:@AZ[`az{"                                     | "0637f80fc61cd1c7f3f245d7c3277ee43cb639b9a2d769ffb3ef3e3817dae77c" |
      | "Α1Σ ΑΣ-Α"                                         | "795da3dbedbe3f91ec5896c57ff4d5e8624f813b61560255c8d5141ae1420b83" |
      | "café crème"                                       | "5288430a4d36c49e5dd666c0038bfbd4762c3ed7d02ebfb078ef4649463935f4" |
      | "a<U+000D>b"                                       | "af9081672dd5ef3247a30c2db5b0dafcc9bcf981a26aefb3c55d210d43fcc14e" |
      | "a%20b+c%C3%A9%e2%82%ac"                           | "deeff91b35081cf1d74c199b9c0acd5509b847afa2f62f951bf60b139764e8ca" |
      | "%ED%B0%81%FF%C0%80%F0%9F%98"                      | "5ac08af012360921d77c3d9a53f88ccefc06db87b626b0701d0d4c85d42a2119" |
      | "<U+003C>U+0041> \\n \\\|"                         | "9557443d01fd179da017cbdc53ac62fee739a42593b45890f386dbcd437a8e54" |
      | "<U+FF21>"                                         | "3075754175ec49df8c22100b30492f82cc292199f9d349cf43b1cb4c48a16f88" |

  @generated @rows-7b18b78c
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | text                              | outcome |
      | "SHA-256"                         | "bbd07c4fc02c99b97124febf42c7b63b5011c0df28d409fbb486b5a9d2e615ea" |
      | "xiodknein.owSHA-256z@fduqtf.com" | "6e9c3576ec56fc3a94990c8e5b29709ce010003a6084a9cd592f883652af754a" |

  @generated @rows-b22aa7dd
  Scenario: Duplicate rows
    Then each row has its outcome:
      | text                   | outcome |
      | "frj.cmt@ezxiqary.com" | "1c3c9a971a4c0c3ba32557b3d13cbb601edce5255f1b33bc81ab679b9a640a7b" |
      | "frj.cmt@ezxiqary.com" | "1c3c9a971a4c0c3ba32557b3d13cbb601edce5255f1b33bc81ab679b9a640a7b" |
      | null                   | null    |
      | null                   | null    |
      | "frj.cmt@ezxiqary.com" | "1c3c9a971a4c0c3ba32557b3d13cbb601edce5255f1b33bc81ab679b9a640a7b" |

  @generated @rows-2b0e7d8c
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | text                              | outcome |
      | null                              | null    |
      | "frj.cmt@ezxiqary.com"            | "1c3c9a971a4c0c3ba32557b3d13cbb601edce5255f1b33bc81ab679b9a640a7b" |
      | null                              | null    |
      | "atyihxuj.bbixhwrdr@iqlafvwe.com" | "12f1854fe150675759a74446e09d63691b8c68020dcbdb2d3f1b6f466b47b85e" |
      | null                              | null    |
      | "oyo.tyrt@epalylxiowxl.com"       | "bca2daa5e4362de881342cbdc9df2ba149ada2d60daa88d5c48608d2ff26b8e4" |
