<!-- Copy to /etc/clickhouse-server/config.d/ on every shard, with your own hosts. -->
<yandex>
    <remote_servers>
        <litboard>
            <shard><replica><host>shard1</host><port>9000</port></replica></shard>
            <shard><replica><host>shard2</host><port>9000</port></replica></shard>
        </litboard>
    </remote_servers>
</yandex>
