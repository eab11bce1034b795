import django.db.models.deletion
import workspaces.fields
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('orchestration', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Draft',
            fields=[
                ('workflow', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='draft', serialize=False, to='orchestration.workflow')),
                ('folder', models.CharField(blank=True, max_length=300)),
                ('document', workspaces.fields.OrderedJSONField()),
                ('revision', models.PositiveIntegerField(default=1)),
                ('editors', workspaces.fields.OrderedJSONField(default=dict)),
                ('updated_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Review',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('document', workspaces.fields.OrderedJSONField()),
                ('bindings', workspaces.fields.OrderedJSONField()),
                ('editors', workspaces.fields.OrderedJSONField()),
                ('message', models.TextField(blank=True)),
                ('replaces', models.PositiveIntegerField()),
                ('rolls_back_to', models.PositiveIntegerField(null=True)),
                ('run_expired', models.BooleanField()),
                ('unfrozen', models.CharField(blank=True, max_length=8)),
                ('requested_at', models.DateTimeField()),
                ('decision', models.CharField(default='pending', max_length=16)),
                ('comment', models.TextField(blank=True)),
                ('decided_at', models.DateTimeField(null=True)),
            ],
        ),
    ]
