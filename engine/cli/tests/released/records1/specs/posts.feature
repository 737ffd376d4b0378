Feature: Posts
  Background:
    Given spark format: "jdbc" for table: "posts" has data with defaults as "Post":
      | id | body           |
      | 1  | one two  three |
      | 2  | null           |

  @fast
  Scenario: Words are counted
    When the query "SELECT id, word_count(body) AS words FROM posts" is written to format "parquet" table "counts"
    Then spark format: "parquet" for table: "counts" wrote data:
      | id INT | words INT |
      | 1      | 3         |
      | 2      | null      |

  Scenario Outline: Posts of at least <least> words
    When the query is written to format "parquet" table "long":
      """
      SELECT count(*) AS posts FROM posts WHERE word_count(body) >= <least>
      """
    Then spark format: "parquet" for table: "long" wrote data:
      | posts BIGINT |
      | <posts>      |

    Examples:
      | least | posts |
      | 3     | 1     |
      | 5     | 0     |
