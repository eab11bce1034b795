import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('orchestration', '0001_initial'),
        ('workspaces', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='action',
            name='user',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='backfill',
            name='created_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='backfill',
            name='workspace',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='backfills', to='workspaces.workspace'),
        ),
        migrations.AddField(
            model_name='action',
            name='backfill',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='actions', to='orchestration.backfill'),
        ),
        migrations.AddConstraint(
            model_name='heartbeat',
            constraint=models.UniqueConstraint(models.F('role'), models.F('host'), models.F('pid'), name='one_heartbeat_a_process'),
        ),
        migrations.AddField(
            model_name='instance',
            name='backfill',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='instances', to='orchestration.backfill'),
        ),
        migrations.AddField(
            model_name='instance',
            name='workspace',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='workspaces.workspace'),
        ),
        migrations.AddField(
            model_name='dependency',
            name='downstream',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, related_name='dependencies', to='orchestration.instance'),
        ),
        migrations.AddField(
            model_name='dependency',
            name='upstream',
            field=models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='dependants', to='orchestration.instance'),
        ),
        migrations.AddField(
            model_name='attempt',
            name='instance',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='attempts', to='orchestration.instance'),
        ),
        migrations.AddField(
            model_name='action',
            name='instances',
            field=models.ManyToManyField(related_name='actions', to='orchestration.instance'),
        ),
        migrations.AddField(
            model_name='logchunk',
            name='attempt',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='chunks', to='orchestration.attempt'),
        ),
        migrations.AddField(
            model_name='node',
            name='shared_with',
            field=models.ManyToManyField(related_name='shared_nodes', to='workspaces.workspace'),
        ),
        migrations.AddField(
            model_name='instance',
            name='node',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='instances', to='orchestration.node'),
        ),
        migrations.AddField(
            model_name='dependency',
            name='upstream_node',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='orchestration.node'),
        ),
        migrations.AddField(
            model_name='attempt',
            name='node',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='orchestration.node'),
        ),
        migrations.AddField(
            model_name='action',
            name='node',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='actions', to='orchestration.node'),
        ),
        migrations.AddField(
            model_name='node',
            name='definition',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='orchestration.nodedefinition'),
        ),
        migrations.AddField(
            model_name='instance',
            name='linked_under',
            field=models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='orchestration.nodedefinition'),
        ),
        migrations.AddField(
            model_name='attempt',
            name='definition',
            field=models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='orchestration.nodedefinition'),
        ),
        migrations.AddField(
            model_name='version',
            name='published_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='attempt',
            name='version',
            field=models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='orchestration.version'),
        ),
        migrations.AddField(
            model_name='workflow',
            name='version',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='orchestration.version'),
        ),
        migrations.AddField(
            model_name='workflow',
            name='workspace',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='workflows', to='workspaces.workspace'),
        ),
        migrations.AddField(
            model_name='version',
            name='workflow',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='versions', to='orchestration.workflow'),
        ),
        migrations.AddField(
            model_name='node',
            name='workflow',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='nodes', to='orchestration.workflow'),
        ),
        migrations.AddField(
            model_name='backfill',
            name='workflows',
            field=models.ManyToManyField(related_name='+', to='orchestration.workflow'),
        ),
        migrations.AddConstraint(
            model_name='logchunk',
            constraint=models.UniqueConstraint(models.F('attempt'), models.F('stop'), name='one_chunk_a_place'),
        ),
        migrations.AddIndex(
            model_name='dependency',
            index=models.Index(condition=models.Q(('met', False)), fields=['downstream', 'met'], name='dependencies_unmet'),
        ),
        migrations.AddIndex(
            model_name='instance',
            index=models.Index(fields=['node', 'data_date'], name='instances_of_a_node'),
        ),
        migrations.AddIndex(
            model_name='instance',
            index=models.Index(fields=['workspace', 'scheduled_at'], name='instances_of_a_workspace'),
        ),
        migrations.AddIndex(
            model_name='instance',
            index=models.Index(condition=models.Q(('wait', 'slot')), fields=['resource_group', 'rank', '-priority', 'turn', 'scheduled_at', 'id'], name='instances_in_line'),
        ),
        migrations.AddIndex(
            model_name='instance',
            index=models.Index(condition=models.Q(('backfill__isnull', False)), fields=['backfill', 'state', 'wait', 'turn'], name='instances_of_a_backfill'),
        ),
        migrations.AddIndex(
            model_name='instance',
            index=models.Index(condition=models.Q(('wake_at__isnull', False)), fields=['wake_at'], name='instances_asleep'),
        ),
        migrations.AddIndex(
            model_name='instance',
            index=models.Index(condition=models.Q(('linked_under__isnull', True)), fields=['data_date', 'id'], name='instances_unlinked'),
        ),
        migrations.AddIndex(
            model_name='instance',
            index=models.Index(fields=['workspace', 'state', 'scheduled_at'], name='instances_in_a_state'),
        ),
        migrations.AddIndex(
            model_name='instance',
            index=models.Index(condition=models.Q(('backfill__isnull', False), ('clock_released', True), _connector='OR'), fields=['workspace', 'scheduled_at'], name='instances_off_the_clock'),
        ),
        migrations.AddConstraint(
            model_name='instance',
            constraint=models.UniqueConstraint(condition=models.Q(('backfill__isnull', True)), fields=('node', 'cycle'), name='one_scheduled_instance_a_cycle'),
        ),
        migrations.AddConstraint(
            model_name='instance',
            constraint=models.UniqueConstraint(condition=models.Q(('backfill__isnull', False)), fields=('backfill', 'node', 'cycle'), name='one_backfill_instance_a_cycle'),
        ),
        migrations.AddConstraint(
            model_name='attempt',
            constraint=models.UniqueConstraint(models.F('instance'), models.F('number'), name='one_attempt_a_number'),
        ),
        migrations.AddConstraint(
            model_name='attempt',
            constraint=models.UniqueConstraint(condition=models.Q(('finished_at__isnull', True)), fields=('node', 'cycle'), name='one_live_attempt_a_cycle'),
        ),
        migrations.AddConstraint(
            model_name='workflow',
            constraint=models.UniqueConstraint(condition=models.Q(('deleted_at__isnull', True)), fields=('workspace', 'name'), name='one_workflow_a_name'),
        ),
        migrations.AddConstraint(
            model_name='version',
            constraint=models.UniqueConstraint(models.F('workflow'), models.F('number'), name='one_version_a_number'),
        ),
        migrations.AddIndex(
            model_name='node',
            index=models.Index(fields=['plan_at', 'id'], name='nodes_to_plan'),
        ),
        migrations.AddConstraint(
            model_name='node',
            constraint=models.UniqueConstraint(models.F('test_run'), models.F('key'), name='one_node_a_key'),
        ),
        migrations.AddConstraint(
            model_name='backfill',
            constraint=models.UniqueConstraint(models.F('workspace'), models.F('request_id'), name='one_backfill_a_request'),
        ),
    ]
