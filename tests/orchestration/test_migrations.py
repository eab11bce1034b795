import pytest
from django.core.management import call_command

from tests.support.engine import Site

# What each app had in the first release.
FIRST_RELEASE = {"studio": "0002", "orchestration": "0002"}


@pytest.mark.django_db(transaction=True)
def test_a_store_of_the_first_release_opens_whole_and_its_work_goes_on():
    site = Site()
    site.switch(False)
    workflow = site.publish("""
        nodes:
          a: {type: assignment, language: shell, code: echo kept}
          b: {type: assignment, language: shell, inputs: {x: a.outputs}, code: 'echo "${x}!"'}
        """)
    run = site.backfill(workflow, "2026-03-01")
    site.execute(site.start(site.instance("a", backfill=run)))
    for app, number in FIRST_RELEASE.items():
        call_command("migrate", app, number, verbosity=0)
    call_command("migrate", verbosity=0)

    site.work()
    assert site.instance("b", backfill=run).outputs == {"outputs": "kept!"}
    assert site.instance("a", backfill=run).attempts.get().chunks.get().text == "kept\n"
    assert workflow.versions.get().commit == ""
