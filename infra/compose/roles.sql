-- For psql 15 or later, connected to the shop's database. Each service creates and owns its schema.
\getenv orders_password ORDERS_DB_PASSWORD
\getenv inventory_password INVENTORY_DB_PASSWORD

create role orders login password :'orders_password';
create role inventory login password :'inventory_password';
grant create on database :"DBNAME" to orders, inventory;
