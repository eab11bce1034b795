from django.urls import URLPattern, URLResolver

of_the_site: list[URLPattern | URLResolver] = []
of_a_workspace: list[URLPattern | URLResolver] = []
