Feature: The steps that docs/kit.md defines

  Scenario: Only adults are kept
    Given spark format: "parquet" for table: "users" has data:
      | name STRING | age INT |
      | Ada         | 36      |
      | Tim         | 9       |
    And adults are at least 18
    When the job runs
    Then spark format: "parquet" for table: "adults" wrote data as "Adult":
      | name |
      | Ada  |
