select ordered_on as day, count(*) as orders, sum(amount) as revenue
from {{ ref('orders') }}
where ordered_on <= '{{ var("day") }}'
group by 1
