format: 1
workflow: shop_marts
description: Rebuild yesterday's sales and customer marts, once its last hour is loaded.
schedule: {cycle: day, at: "00:30"}
parameters: {day: "${yyyy-mm-dd}"}
defaults: {connection: shop_warehouse, owner: analytics, retries: 1, timeout: 30m}
alerts: [{when: [failure, deadline, check, recovery], to: [owner]}]
nodes:
  day_loaded:
    type: virtual
    after: [shop_loads/load_orders, shop_loads/load_refunds]
  daily_sales:
    type: sql
    code: |
      DELETE FROM daily_sales WHERE day = '${day}';

      INSERT INTO daily_sales
      SELECT o.day, p.category, count(*), sum(o.total_cents), coalesce(sum(r.cents), 0)
      FROM orders o
      JOIN products p ON p.id = o.product_id
      LEFT JOIN refunds r ON r.order_id = o.id
      WHERE o.day = '${day}'
      GROUP BY o.day, p.category;

      SELECT category, orders, gross_cents - refunded_cents AS net_cents
      FROM daily_sales
      WHERE day = '${day}'
      ORDER BY net_cents DESC;
    outputs: {categories: "${result}"}
    after: [day_loaded]
    # Parsing finds these from the tables, but day_loaded already waits for them.
    dismissed_after: [shop_loads/load_orders, shop_loads/load_refunds]
  check_sales:
    type: check
    table: daily_sales
    where: day = '${day}'
    rules:
      has_rows: row_count
      one_row_a_category: {type: unique, column: category}
      no_negative_sales: {type: range, column: gross_cents, min: 0}
      revenue: {type: change, of: sum, column: gross_cents, down: 50%, up: 100%, blocking: false}
    after: [daily_sales]
  customer_value:
    type: sql
    code: |
      INSERT OR REPLACE INTO customer_value
      SELECT customer_id, count(*), sum(total_cents), max(day)
      FROM orders
      WHERE customer_id IN (SELECT customer_id FROM orders WHERE day = '${day}')
      GROUP BY customer_id;

      SELECT count(*) AS customers FROM customer_value WHERE last_order >= '${day}';
    outputs: {active: "${result}"}
    after: [day_loaded]
    dismissed_after: [shop_loads/load_orders]
  sales_report:
    type: python
    inputs: {categories: daily_sales.categories, active: customer_value.active}
    code: |
      import csv

      print("Sales on ${day}")
      for category, orders, cents in csv.reader("${categories}".splitlines()):
          print(f"  {category:<12} {orders:>4} orders {int(cents) / 100:>10,.2f}")
      print(${active}, "active customers")
    after: [check_sales]
    deadline: {by: "08:00", margin: 30m}
    priority: 5
  weekly_best_sellers:
    type: sql
    description: Runs on Mondays, once the whole week is there. It is a dry run on the other days.
    schedule: {cycle: week, days: [mon], at: "01:00"}
    parameters: {first_day: "${yyyy-mm-dd-6}"}
    code: |
      SELECT p.name, sum(o.quantity) AS sold
      FROM orders o
      JOIN products p ON p.id = o.product_id
      WHERE o.day BETWEEN '${first_day}' AND '${day}'
      GROUP BY p.name
      ORDER BY sold DESC
      LIMIT 5;
    windows: {daily_sales: last_7_days}
    dismissed_after: [shop_loads/load_orders]
