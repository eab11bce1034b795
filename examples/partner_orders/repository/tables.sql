CREATE TABLE IF NOT EXISTS partner_orders (
    data_date date NOT NULL,
    file text NOT NULL,
    order_id text NOT NULL,
    zip text,
    ordered_on date NOT NULL,
    amount numeric(12, 2) NOT NULL
);

CREATE TABLE IF NOT EXISTS partner_sales (
    data_date date,
    partner text,
    orders integer NOT NULL,
    total numeric(14, 2) NOT NULL,
    PRIMARY KEY (data_date, partner)
);
