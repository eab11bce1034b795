-- The SQLite database behind the connection shop_warehouse. To run the pipeline without a server:
--
--   sqlite3 shop.db < examples/shop/warehouse.sql
--   tidewheel run examples/shop/shop_{loads,marts,close}.yaml --data-date 2026-02-27 --to 2026-02-28 \
--     --connection shop_warehouse=sqlite:///shop.db

PRAGMA journal_mode = WAL;
BEGIN;

CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, category TEXT, price_cents INTEGER);
INSERT INTO products VALUES
  (0, 'Espresso blend, 1 kg', 'Coffee', 2890), (1, 'Ethiopia Guji, 250 g', 'Coffee', 1350),
  (2, 'Decaf Colombia, 250 g', 'Coffee', 1090), (3, 'Sencha, 100 g', 'Tea', 950),
  (4, 'Earl Grey, 200 g', 'Tea', 780), (5, 'Hand grinder', 'Equipment', 8900),
  (6, 'Pour-over kettle', 'Equipment', 5400), (7, 'Paper filters', 'Accessories', 490),
  (8, 'Stoneware mug', 'Accessories', 1600);

CREATE TABLE orders (
  id INTEGER PRIMARY KEY, day TEXT, hour INTEGER, customer_id INTEGER, product_id INTEGER,
  quantity INTEGER, total_cents INTEGER
);
CREATE INDEX orders_by_time ON orders (day, hour);
CREATE TABLE refunds (order_id INTEGER PRIMARY KEY, day TEXT, cents INTEGER);

CREATE TABLE daily_sales (
  day TEXT, category TEXT, orders INTEGER, gross_cents INTEGER, refunded_cents INTEGER,
  PRIMARY KEY (day, category)
);
CREATE TABLE customer_value (
  customer_id INTEGER PRIMARY KEY, orders INTEGER, spent_cents INTEGER, last_order TEXT
);
CREATE TABLE closed_months (
  month TEXT PRIMARY KEY, orders INTEGER, gross_cents INTEGER, refunded_cents INTEGER
);

-- The shop's own system, which the loads read. It makes up the same orders each time it is asked.
CREATE TABLE source_days (day TEXT PRIMARY KEY, number INTEGER) WITHOUT ROWID;
WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 11000)
INSERT INTO source_days SELECT date('2018-01-01', i || ' days'), i FROM n;

CREATE TABLE source_slots (number INTEGER PRIMARY KEY);
WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 24 * 20 - 1)
INSERT INTO source_slots SELECT i FROM n;

CREATE VIEW source_orders AS
SELECT s.id, day, hour, dice / 7 % 900 AS customer_id, p.id AS product_id,
       1 + dice / 11 % 3 AS quantity, (1 + dice / 11 % 3) * p.price_cents AS total_cents,
       dice / 13 % 30 = 0 AS refunded
FROM (
  SELECT *, (id * 7919 % 999983) * (id * 104729 % 999979) % 1000003 AS dice
  FROM (
    SELECT d.number * 1000 + s.number AS id, d.day, s.number / 20 AS hour
    FROM source_days d CROSS JOIN source_slots s
  )
) s
CROSS JOIN products p ON p.id = dice / 100 % 9
-- Quiet at night, and busiest at three in the afternoon.
WHERE dice % 100 < max(8, 75 - 6 * abs(hour - 15));

COMMIT;
