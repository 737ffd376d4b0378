Feature: (amount DECIMAL(12,2), rate DECIMAL(5,4)) -> DECIMAL(12,2)
  `udftwin gen` rewrites each scenario tagged @generated. Put your own rows in one without it.

  Background:
    Given spec format 2
    And a function of "amount DECIMAL(12,2), rate DECIMAL(5,4)" that returns "DECIMAL(12,2)"
    And outcomes from JDK 25.0.3 and Spark 4.3.0, in time zone UTC and locale en-US, with ANSI mode true
    And rows from seed 1, for the original with hash 538e04df3700c0ca1c4eee059e320f6a0cf64a610a8484d5aab33833847a1dbc

  @generated @rows-3e0a6129
  Scenario: Typical values
    Then each row has its outcome:
      | amount  | rate   | outcome |
      | 391.41  | 0.0989 | 38.71   |
      | 1976.69 | 0.0908 | 179.48  |
      | 1864.62 | 0.1539 | 286.97  |
      | 1904.07 | 0.0761 | 144.90  |
      | 1753.40 | 0.0205 | 35.94   |
      | 1719.27 | 0.0368 | 63.27   |

  @generated @rows-4d337e6d
  Scenario: Each branch of the code, and each sort of outcome
    Then each row has its outcome:
      | amount        | rate    | outcome                                           | why                                               |
      | 0.00          | 0.0000  | 0.00                                              | SalesTax.java:6: a branch                         |
      | null          | null    | null                                              | SalesTax.java:11: a branch                        |
      | 0.00          | null    | null                                              | SalesTax.java:11: a branch                        |
      | 0.00          | -0.0001 | throws java.lang.IllegalArgumentException         | SalesTax.java:14: a branch                        |
      | 9000000000.00 | 9.0000  | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |

  @generated @rows-56af85f7
  Scenario: Where Java differs from native code
    Then each row has its outcome:
      | amount | rate   | outcome | why                                               |
      | -50.00 | 0.0099 | -0.50   | SalesTax.java:17: a negative half rounds by the given mode |
      | 50.00  | 0.0001 | 0.00    | SalesTax.java:17: a half rounds by the given mode |

  @generated @rows-a999f123
  Scenario: Nulls and null elements
    Then each row has its outcome:
      | amount  | rate   | outcome |
      | null    | 0.0205 | null    |
      | 1753.40 | null   | null    |
      | null    | 0.0000 | null    |

  @generated @rows-569f7a69
  Scenario: Bounds of values and lengths
    Then each row has its outcome:
      | amount         | rate    | outcome                                           |
      | -9999999999.99 | 0.0205  | -205000000.00                                     |
      | -9999999999.98 | 0.0205  | -205000000.00                                     |
      | 9999999999.98  | 0.0205  | 205000000.00                                      |
      | 9999999999.99  | 0.0205  | 205000000.00                                      |
      | 1.27           | 0.0205  | 0.03                                              |
      | 1.28           | 0.0205  | 0.03                                              |
      | -1.29          | 0.0205  | -0.03                                             |
      | 327.67         | 0.0205  | 6.72                                              |
      | 327.68         | 0.0205  | 6.72                                              |
      | -327.69        | 0.0205  | -6.72                                             |
      | 21474836.47    | 0.0205  | 440234.15                                         |
      | 21474836.48    | 0.0205  | 440234.15                                         |
      | -21474836.49   | 0.0205  | -440234.15                                        |
      | 1753.40        | -9.9999 | throws java.lang.IllegalArgumentException         |
      | 1753.40        | -9.9998 | throws java.lang.IllegalArgumentException         |
      | 1753.40        | 9.9998  | 17533.65                                          |
      | 1753.40        | 9.9999  | 17533.82                                          |
      | 1753.40        | 0.0127  | 22.27                                             |
      | 1753.40        | 0.0128  | 22.44                                             |
      | 1753.40        | -0.0129 | throws java.lang.IllegalArgumentException         |
      | 1753.40        | 3.2767  | 5745.37                                           |
      | 1753.40        | 3.2768  | 5745.54                                           |
      | 1753.40        | -3.2769 | throws java.lang.IllegalArgumentException         |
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

  @generated @rows-4c080417
  Scenario: Signs, zeros, NaN and infinities
    Then each row has its outcome:
      | amount  | rate    | outcome                                   |
      | 0.00    | 0.0205  | 0.00                                      |
      | 0.01    | 0.0205  | 0.00                                      |
      | -0.01   | 0.0205  | 0.00                                      |
      | 0.02    | 0.0205  | 0.00                                      |
      | 0.07    | 0.0205  | 0.00                                      |
      | -0.03   | 0.0205  | 0.00                                      |
      | 0.33    | 0.0205  | 0.01                                      |
      | 1753.40 | 0.0000  | 0.00                                      |
      | 1753.40 | 0.0001  | 0.18                                      |
      | 1753.40 | -0.0001 | throws java.lang.IllegalArgumentException |
      | 1753.40 | 0.0002  | 0.35                                      |
      | 1753.40 | 0.0007  | 1.23                                      |
      | 1753.40 | -0.0003 | throws java.lang.IllegalArgumentException |
      | 1753.40 | 0.0033  | 5.79                                      |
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

  @generated @rows-6c2919a0
  Scenario: Decimal precision and scale
    Then each row has its outcome:
      | amount        | rate    | outcome                                   |
      | 0.05          | 0.0205  | 0.00                                      |
      | -0.05         | 0.0205  | 0.00                                      |
      | 0.04          | 0.0205  | 0.00                                      |
      | 0.15          | 0.0205  | 0.00                                      |
      | 0.25          | 0.0205  | 0.01                                      |
      | 0.50          | 0.0205  | 0.01                                      |
      | -0.50         | 0.0205  | -0.01                                     |
      | 0.49          | 0.0205  | 0.01                                      |
      | 1.50          | 0.0205  | 0.03                                      |
      | 2.50          | 0.0205  | 0.05                                      |
      | 5.00          | 0.0205  | 0.10                                      |
      | -5.00         | 0.0205  | -0.10                                     |
      | 4.99          | 0.0205  | 0.10                                      |
      | 15.00         | 0.0205  | 0.31                                      |
      | 25.00         | 0.0205  | 0.51                                      |
      | 50.00         | 0.0205  | 1.02                                      |
      | -50.00        | 0.0205  | -1.02                                     |
      | 49.99         | 0.0205  | 1.02                                      |
      | 150.00        | 0.0205  | 3.08                                      |
      | 250.00        | 0.0205  | 5.12                                      |
      | 1.00          | 0.0205  | 0.02                                      |
      | 0.99          | 0.0205  | 0.02                                      |
      | 1000000000.00 | 0.0205  | 20500000.00                               |
      | 1753.40       | 0.0005  | 0.88                                      |
      | 1753.40       | -0.0005 | throws java.lang.IllegalArgumentException |
      | 1753.40       | 0.0004  | 0.70                                      |
      | 1753.40       | 0.0015  | 2.63                                      |
      | 1753.40       | 0.0025  | 4.38                                      |
      | 1753.40       | 0.0050  | 8.77                                      |
      | 1753.40       | -0.0050 | throws java.lang.IllegalArgumentException |
      | 1753.40       | 0.0049  | 8.59                                      |
      | 1753.40       | 0.0150  | 26.30                                     |
      | 1753.40       | 0.0250  | 43.84                                     |
      | 1753.40       | 0.0500  | 87.67                                     |
      | 1753.40       | -0.0500 | throws java.lang.IllegalArgumentException |
      | 1753.40       | 0.0499  | 87.49                                     |
      | 1753.40       | 0.1500  | 263.01                                    |
      | 1753.40       | 0.2500  | 438.35                                    |
      | 1753.40       | 0.5000  | 876.70                                    |
      | 1753.40       | -0.5000 | throws java.lang.IllegalArgumentException |
      | 1753.40       | 0.4999  | 876.52                                    |
      | 1753.40       | 1.5000  | 2630.10                                   |
      | 1753.40       | 2.5000  | 4383.50                                   |
      | 1753.40       | 1.0000  | 1753.40                                   |
      | 1753.40       | 0.9999  | 1753.22                                   |
      | 0.05          | 0.0005  | 0.00                                      |
      | -0.05         | -0.0005 | throws java.lang.IllegalArgumentException |
      | 0.04          | 0.0004  | 0.00                                      |
      | 0.15          | 0.0015  | 0.00                                      |
      | 0.25          | 0.0025  | 0.00                                      |
      | 0.50          | 0.0050  | 0.00                                      |
      | -0.50         | -0.0050 | throws java.lang.IllegalArgumentException |
      | 0.49          | 0.0049  | 0.00                                      |
      | 1.50          | 0.0150  | 0.02                                      |
      | 2.50          | 0.0250  | 0.06                                      |
      | 5.00          | 0.0500  | 0.25                                      |
      | -5.00         | -0.0500 | throws java.lang.IllegalArgumentException |
      | 4.99          | 0.0499  | 0.25                                      |
      | 15.00         | 0.1500  | 2.25                                      |
      | 25.00         | 0.2500  | 6.25                                      |
      | 50.00         | 0.5000  | 25.00                                     |
      | -50.00        | -0.5000 | throws java.lang.IllegalArgumentException |
      | 49.99         | 0.4999  | 24.99                                     |
      | 150.00        | 1.5000  | 225.00                                    |
      | 250.00        | 2.5000  | 625.00                                    |
      | 1.00          | 1.0000  | 1.00                                      |
      | 0.50          | 0.5000  | 0.25                                      |
      | 1.50          | 1.5000  | 2.25                                      |
      | 0.99          | 0.9999  | 0.99                                      |
      | 1000000000.00 | 1.0000  | 1000000000.00                             |
      | 0.05          | -0.0005 | throws java.lang.IllegalArgumentException |
      | -0.05         | 0.0004  | 0.00                                      |
      | 0.04          | 0.0015  | 0.00                                      |
      | 0.15          | 0.0025  | 0.00                                      |

  @generated @rows-7d135d37
  Scenario: Constants in the UDF's code
    Then each row has its outcome:
      | amount  | rate   | outcome |
      | 1.99    | 0.0205 | 0.04    |
      | 2.00    | 0.0205 | 0.04    |
      | 2.01    | 0.0205 | 0.04    |
      | 1753.40 | 1.9999 | 3506.62 |
      | 1753.40 | 2.0000 | 3506.80 |
      | 1753.40 | 2.0001 | 3506.98 |
      | 1.99    | 1.9999 | 3.98    |
      | 2.00    | 2.0000 | 4.00    |
      | 2.01    | 2.0001 | 4.02    |
      | 1.99    | 2.0000 | 3.98    |
      | 2.00    | 2.0001 | 4.00    |

  @generated @rows-da9a990f
  Scenario: Duplicate rows
    Then each row has its outcome:
      | amount        | rate   | outcome                                           |
      | 391.41        | 0.0989 | 38.71                                             |
      | 391.41        | 0.0989 | 38.71                                             |
      | 9999999999.98 | 9.9998 | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 9999999999.98 | 9.9998 | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 391.41        | 0.0989 | 38.71                                             |

  @generated @rows-0bdf8e5d
  Scenario: Valid and invalid rows in one batch
    Then each row has its outcome:
      | amount        | rate    | outcome                                           |
      | null          | 0.1292  | null                                              |
      | 391.41        | 0.0989  | 38.71                                             |
      | 1753.40       | -9.9999 | throws java.lang.IllegalArgumentException         |
      | 1976.69       | 0.0908  | 179.48                                            |
      | 9999999999.98 | 9.9998  | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |
      | 1864.62       | 0.1539  | 286.97                                            |
