version: 2
models:
  - name: daily_revenue
    columns:
      - name: day
        data_tests: [unique, not_null]
