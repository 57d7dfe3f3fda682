import pytest
from template_samples import marked_by_checker

from html_nesting_ls.syntax.dialects import NAMES, dialect_named
from html_nesting_ls.syntax.dialects.detection import detect_dialect, is_checked_name, unsupported_language


@pytest.mark.parametrize(
    ("name", "dialect"),
    [
        ("a.HTM", "html"),
        ("a.svg", "xml"),
        ("a.md", "markdown"),
        ("a.djhtml", "django"),
        ("a.html.j2", "jinja"),
        ("a.xml.twig", "twig+xml"),
        ("show.html+phone.erb", "erb"),
        ("views\\a.blade.php", "blade"),
        ("a.phtml", "php"),
        ("a.tmpl", "go"),
        ("a.component.html", "angular"),
        ("a.vue", "vue"),
    ],
)
def test_the_name_tells(name, dialect):
    assert detect_dialect(name, "<div></div>") == dialect


@pytest.mark.parametrize(
    ("name", "text", "dialect"),
    [
        ("a.html", "{% load static %}", "django"),
        ("a.html", "{% macro a() %}", "jinja"),
        ("a.html", "{% assign a = 1 %}", "liquid"),
        ("a.html", "{% if a %}", "generic"),
        ("a.html", "{{ a }}", "generic"),
        ("a.html", "{{ range .Pages }}", "go"),
        ("a.html", "{{#each a}}", "handlebars"),
        ("a.html", "<?php a() ?>", "php"),
        ("a.html", "<% if a %><% end %>", "erb"),
        ("a.html", "<% if (a) { %>", "ejs"),
        ("a.html", '<p *ngIf="a">', "angular"),
        ("a.html", "{{ a }}" + "<p>text</p>" * 500 + "{% load static %}", "django"),
        ("a.hbs", "<Card @title={{a}} />", "ember"),
        ("a.tmpl", "{% macro a() %}<p>", "jinja"),
        ("a.erb", "<rss><link>a</link></rss>", "erb+xml"),
        ("a.j2", "<VirtualHost *:80>", "jinja+text"),
        ("Dockerfile.j2", "RUN apt-get install <your-package>", "jinja+text"),
        ("a.j2", "<my-card></my-card>", "jinja"),
        ("a.html", '<?xml version="1.0"?><rss><link>a</link></rss>', "xml"),
        ("a.html", '<?xml version="1.0"?><HTML><br>', "html"),
        ("a.html", '<p th:text="${a}" />', "thymeleaf"),
        ("a.html", '<f:layout name="a" />', "thymeleaf"),
        ("a.html", "<p>The 4 th: one, in total: two</p>", "html"),
        ("a.html", "{% block a %}<p>{% end %}", "tornado"),
        ("a.html", "{% block a %}{% if b %}{% end %}{% endblock %}", "generic"),
        ("a.html", "<ul>\n  # for a in b:\n  <li>${a}\n  # endfor\n</ul>", "Trac"),
        ("a.html", "<pre>\n# endif\n</pre>", "html"),
        ("a.tmpl", "<td<?js= a ?>>", "JSDoc"),
        ("a.html", "{if $a}<b>{/if}", "Smarty"),
        ("a.html", '<%inherit file="a" />', "Mako"),
        ("a.html", "% if a:\r\n<b>\r\n  % endif\r\n", "Mako"),
        ("a.html", "[% IF a %]<b>[% END %]", "Template Toolkit"),
        ("a.html", "<#if a><b></#if>", "FreeMarker"),
        ("a.html", "#if ($a) <b> #end", "Velocity"),
        ("a.html", '<a href="#end">100% end to end</a>', "html"),
        ("a.tmpl", "<TMPL_VAR NAME=a>", "HTML::Template"),
        ("a.svg", "<svg>{% load static %}", "django+xml"),
    ],
)
def test_the_content_tells(name, text, dialect):
    assert detect_dialect(name, text) == dialect


@pytest.mark.parametrize(
    "shown",
    [
        "<script>'{{#a}}'</script>",
        "<pre>{% if a %}</pre>",
        "<code>{{ .A }}</code>",
        "<!-- <% a %> -->",
        "<tt>{/if}</tt>",
    ],
)
def test_a_page_that_only_shows_template_syntax_is_checked_in_full(shown):
    marked = f"<!doctype html><body>{shown}<p>‸<b></p></body>"
    assert detect_dialect("a.html", marked) == "html"
    assert marked_by_checker(marked, name="a.html") == marked


def test_the_language_id_serves_only_where_the_name_says_nothing():
    assert detect_dialect("", "<p>", "htmldjango") == "django"
    assert detect_dialect("a.erb", "<p>", "htmldjango") == "erb"
    assert detect_dialect("a.html", "<p>", "htmldjango") == "html"


@pytest.mark.parametrize("dialect", NAMES)
def test_a_comment_outranks_the_name(dialect):
    opener, closer = dialect_named(dialect).comment
    assert detect_dialect("a.njk", f"{opener} html-nesting: dialect {dialect} {closer}") == dialect


def test_a_comment_that_is_only_shown_or_names_no_dialect_is_passed_over():
    assert detect_dialect("a.md", "Write `<!-- html-nesting: dialect go -->`.") == "markdown"
    assert detect_dialect("a.erb", "<!-- html-nesting: dialect cobol -->") == "erb"


def test_a_walk_skips_templates_of_other_languages():
    assert all(map(is_checked_name, ["a.HTML", "a.html.erb", "a.erb", "db.config.php", "a.js.md"]))
    assert not any(map(is_checked_name, ["a.js.erb", "a.text.erb", "a.yml.j2", "a.css", "html"]))


def test_a_language_that_would_be_misread_is_named():
    assert unsupported_language("a.tsx") == "JSX"
    assert unsupported_language("a.html") is None


def test_code_of_another_language_is_no_broken_tag():
    assert marked_by_checker("ResponseEntity<List<<%= name %>>> all;", name="a.ejs").count("‸") == 0
