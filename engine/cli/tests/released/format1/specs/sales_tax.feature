Feature: (amount DECIMAL(12,2), rate DECIMAL(5,4)) -> DECIMAL(12,2)
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 1
    And a function of "amount DECIMAL(12,2), rate DECIMAL(5,4)" that returns "DECIMAL(12,2)"
    And outcomes from JDK 17.0.15 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 538e04df3700c0ca1c4eee059e320f6a0cf64a610a8484d5aab33833847a1dbc

  @generated @rows-4ddfc979
  Scenario: Typical values
    Then each row has its outcome:
      | amount  | rate   | outcome |
      | 391.41  | 0.0989 | 38.71   |
      | 1976.69 | 0.0908 | 179.48  |
      | 1864.62 | 0.1539 | 286.97  |
      | 1904.07 | 0.0761 | 144.90  |
      | 1753.40 | 0.0205 | 35.94   |
      | 1719.27 | 0.0368 | 63.27   |
      | 1293.68 | 0.0034 | 4.40    |
      | 380.42  | 0.1337 | 50.86   |

  @generated @rows-d5faa5d7
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | amount  | rate   | outcome |
      | null    | 0.0908 | null    |
      | 1976.69 | null   | null    |
      | null    | null   | null    |

  @generated @rows-791c6eac
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | amount         | rate    | outcome                                           |
      | -9999999999.99 | 0.0908  | -908000000.00                                     |
      | -9999999999.98 | 0.0908  | -908000000.00                                     |
      | 9999999999.98  | 0.0908  | 908000000.00                                      |
      | 9999999999.99  | 0.0908  | 908000000.00                                      |
      | 1.27           | 0.0908  | 0.12                                              |
      | 1.28           | 0.0908  | 0.12                                              |
      | -1.29          | 0.0908  | -0.12                                             |
      | 327.67         | 0.0908  | 29.75                                             |
      | 327.68         | 0.0908  | 29.75                                             |
      | -327.69        | 0.0908  | -29.75                                            |
      | 21474836.47    | 0.0908  | 1949915.15                                        |
      | 21474836.48    | 0.0908  | 1949915.15                                        |
      | -21474836.49   | 0.0908  | -1949915.15                                       |
      | 1976.69        | -9.9999 | throws java.lang.IllegalArgumentException         |
      | 1976.69        | -9.9998 | throws java.lang.IllegalArgumentException         |
      | 1976.69        | 9.9998  | 19766.50                                          |
      | 1976.69        | 9.9999  | 19766.70                                          |
      | 1976.69        | 0.0127  | 25.10                                             |
      | 1976.69        | 0.0128  | 25.30                                             |
      | 1976.69        | -0.0129 | throws java.lang.IllegalArgumentException         |
      | 1976.69        | 3.2767  | 6477.02                                           |
      | 1976.69        | 3.2768  | 6477.22                                           |
      | 1976.69        | -3.2769 | throws java.lang.IllegalArgumentException         |
      | -9999999999.99 | -9.9999 | throws java.lang.IllegalArgumentException         |
      | -9999999999.98 | -9.9998 | throws java.lang.IllegalArgumentException         |
      | 9999999999.98  | 9.9998  | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 9999999999.99  | 9.9999  | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 1.27           | 0.0127  | 0.02                                              |
      | 1.28           | 0.0128  | 0.02                                              |
      | -1.29          | -0.0129 | throws java.lang.IllegalArgumentException         |
      | 327.67         | 3.2767  | 1073.68                                           |
      | 327.68         | 3.2768  | 1073.74                                           |
      | -327.69        | -3.2769 | throws java.lang.IllegalArgumentException         |
      | -9999999999.99 | -9.9998 | throws java.lang.IllegalArgumentException         |
      | -9999999999.98 | 9.9998  | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 9999999999.98  | 9.9999  | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 9999999999.99  | 0.0127  | 127000000.00                                      |
      | -9999999999.99 | -0.0001 | throws java.lang.IllegalArgumentException         |

  @generated @rows-a62527da
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | amount  | rate    | outcome                                   |
      | 0.00    | 0.0908  | 0.00                                      |
      | 0.01    | 0.0908  | 0.00                                      |
      | -0.01   | 0.0908  | 0.00                                      |
      | 0.02    | 0.0908  | 0.00                                      |
      | 0.07    | 0.0908  | 0.01                                      |
      | -0.03   | 0.0908  | 0.00                                      |
      | 0.33    | 0.0908  | 0.03                                      |
      | 1976.69 | 0.0000  | 0.00                                      |
      | 1976.69 | 0.0001  | 0.20                                      |
      | 1976.69 | -0.0001 | throws java.lang.IllegalArgumentException |
      | 1976.69 | 0.0002  | 0.40                                      |
      | 1976.69 | 0.0007  | 1.38                                      |
      | 1976.69 | -0.0003 | throws java.lang.IllegalArgumentException |
      | 1976.69 | 0.0033  | 6.52                                      |
      | 0.00    | 0.0000  | 0.00                                      |
      | 0.01    | 0.0001  | 0.00                                      |
      | -0.01   | -0.0001 | throws java.lang.IllegalArgumentException |
      | 0.02    | 0.0002  | 0.00                                      |
      | 0.07    | 0.0007  | 0.00                                      |
      | -0.03   | -0.0003 | throws java.lang.IllegalArgumentException |
      | 0.33    | 0.0033  | 0.00                                      |
      | 0.00    | 0.0001  | 0.00                                      |
      | 0.01    | -0.0001 | throws java.lang.IllegalArgumentException |
      | -0.01   | 0.0002  | 0.00                                      |
      | 0.02    | 0.0007  | 0.00                                      |

  @generated @rows-380cfbdf
  Scenario: Decimal precision and scale
    Then each row has its outcome:
      | amount        | rate    | outcome                                   |
      | 0.05          | 0.0908  | 0.00                                      |
      | -0.05         | 0.0908  | 0.00                                      |
      | 0.04          | 0.0908  | 0.00                                      |
      | 0.15          | 0.0908  | 0.01                                      |
      | 0.25          | 0.0908  | 0.02                                      |
      | 0.50          | 0.0908  | 0.05                                      |
      | 0.49          | 0.0908  | 0.04                                      |
      | 1.50          | 0.0908  | 0.14                                      |
      | 2.50          | 0.0908  | 0.23                                      |
      | 5.00          | 0.0908  | 0.45                                      |
      | -5.00         | 0.0908  | -0.45                                     |
      | 15.00         | 0.0908  | 1.36                                      |
      | 25.00         | 0.0908  | 2.27                                      |
      | 50.00         | 0.0908  | 4.54                                      |
      | -50.00        | 0.0908  | -4.54                                     |
      | 49.99         | 0.0908  | 4.54                                      |
      | 150.00        | 0.0908  | 13.62                                     |
      | 1.00          | 0.0908  | 0.09                                      |
      | 0.99          | 0.0908  | 0.09                                      |
      | 1000000000.00 | 0.0908  | 90800000.00                               |
      | 1976.69       | 0.0005  | 0.99                                      |
      | 1976.69       | -0.0005 | throws java.lang.IllegalArgumentException |
      | 1976.69       | 0.0004  | 0.79                                      |
      | 1976.69       | 0.0025  | 4.94                                      |
      | 1976.69       | 0.0050  | 9.88                                      |
      | 1976.69       | -0.0050 | throws java.lang.IllegalArgumentException |
      | 1976.69       | 0.0049  | 9.69                                      |
      | 1976.69       | 0.0150  | 29.65                                     |
      | 1976.69       | 0.0250  | 49.42                                     |
      | 1976.69       | -0.0500 | throws java.lang.IllegalArgumentException |
      | 1976.69       | 0.0499  | 98.64                                     |
      | 1976.69       | 0.1500  | 296.50                                    |
      | 1976.69       | 0.2500  | 494.17                                    |
      | 1976.69       | 0.5000  | 988.34                                    |
      | 1976.69       | -0.5000 | throws java.lang.IllegalArgumentException |
      | 1976.69       | 0.4999  | 988.15                                    |
      | 1976.69       | 1.5000  | 2965.04                                   |
      | 1976.69       | 1.0000  | 1976.69                                   |
      | 1976.69       | 0.9999  | 1976.49                                   |
      | 0.05          | 0.0005  | 0.00                                      |
      | -0.05         | -0.0005 | throws java.lang.IllegalArgumentException |
      | 0.04          | 0.0004  | 0.00                                      |
      | 0.15          | 0.0015  | 0.00                                      |
      | 0.50          | 0.0050  | 0.00                                      |
      | -0.50         | -0.0050 | throws java.lang.IllegalArgumentException |
      | 0.49          | 0.0049  | 0.00                                      |
      | 1.50          | 0.0150  | 0.02                                      |
      | 2.50          | 0.0250  | 0.06                                      |
      | 5.00          | 0.0500  | 0.25                                      |
      | -5.00         | -0.0500 | throws java.lang.IllegalArgumentException |
      | 4.99          | 0.0499  | 0.25                                      |
      | 25.00         | 0.2500  | 6.25                                      |
      | 50.00         | 0.5000  | 25.00                                     |
      | -50.00        | -0.5000 | throws java.lang.IllegalArgumentException |
      | 49.99         | 0.4999  | 24.99                                     |
      | 150.00        | 1.5000  | 225.00                                    |
      | 250.00        | 2.5000  | 625.00                                    |
      | 0.50          | 0.5000  | 0.25                                      |
      | 1.50          | 1.5000  | 2.25                                      |
      | 0.99          | 0.9999  | 0.99                                      |
      | 1000000000.00 | 1.0000  | 1000000000.00                             |
      | 0.05          | -0.0005 | throws java.lang.IllegalArgumentException |
      | -0.05         | 0.0004  | 0.00                                      |
      | 0.15          | 0.0025  | 0.00                                      |

  @generated @rows-ef88401b
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | amount  | rate   | outcome |
      | 1.99    | 0.0908 | 0.18    |
      | 2.00    | 0.0908 | 0.18    |
      | 2.01    | 0.0908 | 0.18    |
      | 1976.69 | 1.9999 | 3953.18 |
      | 1976.69 | 2.0000 | 3953.38 |
      | 1976.69 | 2.0001 | 3953.58 |
      | 1.99    | 1.9999 | 3.98    |
      | 2.00    | 2.0000 | 4.00    |
      | 2.01    | 2.0001 | 4.02    |
      | 1.99    | 2.0000 | 3.98    |
      | 2.00    | 2.0001 | 4.00    |

  @generated @rows-7d5317a5
  Scenario: Duplicate rows
    Then each row has its outcome:
      | amount        | rate   | outcome                                           |
      | 391.41        | 0.0989 | 38.71                                             |
      | 391.41        | 0.0989 | 38.71                                             |
      | 1976.69       | 0.0908 | 179.48                                            |
      | 1976.69       | 0.0908 | 179.48                                            |
      | 9999999999.98 | 9.9998 | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 9999999999.98 | 9.9998 | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 391.41        | 0.0989 | 38.71                                             |

  @generated @rows-49f2153e
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | amount        | rate    | outcome                                           |
      | null          | 0.0908  | null                                              |
      | 391.41        | 0.0989  | 38.71                                             |
      | 1976.69       | -9.9999 | throws java.lang.IllegalArgumentException         |
      | 1976.69       | 0.0908  | 179.48                                            |
      | 9999999999.98 | 9.9998  | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 1864.62       | 0.1539  | 286.97                                            |
      | null          | 0.0908  | null                                              |
      | 1904.07       | 0.0761  | 144.90                                            |
      | 1976.69       | -9.9999 | throws java.lang.IllegalArgumentException         |
      | 1753.40       | 0.0205  | 35.94                                             |
