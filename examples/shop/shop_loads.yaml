format: 1
workflow: shop_loads
description: Copy the shop's orders into the warehouse every hour, and its refunds every six.
schedule: {cycle: hour, minute: 5}
parameters: {day: "$[yyyy-mm-dd-1/24]", hour: "$[hh24-1/24]"}
defaults: {connection: shop_warehouse, owner: data-engineering, retries: 2, timeout: 10m}
nodes:
  load_orders:
    type: sql
    description: >-
      The hour that has just ended. It waits for its own last run, so a daily child needs only
      the run at 00:05.
    code: |
      DELETE FROM orders WHERE day = '${day}' AND hour = ${hour};

      INSERT INTO orders
      SELECT id, day, hour, customer_id, product_id, quantity, total_cents
      FROM source_orders
      WHERE day = '${day}' AND hour = ${hour};

      SELECT count(*) AS orders FROM orders WHERE day = '${day}' AND hour = ${hour};
    outputs: {orders: "${result}"}
    previous_cycle: {self: true}
  check_volume:
    type: shell
    description: Far too many orders in an hour means that some were loaded twice.
    inputs: {orders: load_orders.orders}
    parameters: {most: 200}
    code: |
      echo "${orders} orders in the hour from ${day} ${hour}:00"
      test "${orders}" -le "${most}"
    deadline: {within: 20m, margin: 5m}
  load_refunds:
    type: sql
    schedule: {cycle: hour, every: 6, minute: 10}
    code: |
      INSERT OR REPLACE INTO refunds
      SELECT id, day, total_cents
      FROM source_orders
      WHERE refunded AND day = '${day}' AND hour <= ${hour};
    after: [load_orders]
    previous_cycle: {self: true}
