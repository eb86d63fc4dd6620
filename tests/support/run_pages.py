"""A run's page, read without a browser, and its commands, run as they stand."""

import html
import re
import shlex

from support.in_process import truegate

PAGE = "report.html"


def _text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Part:
    def __init__(self, markup):
        self.markup = markup
        self.text = _text(markup)
        found = re.findall(r'class="command"><code>(.*?)</code>', markup, re.DOTALL)
        self.commands = [html.unescape(one) for one in found]


class RunPage:
    def __init__(self, file):
        self.markup = file.read_text(encoding="utf-8").partition("<main")[2]
        self.answer = self.section("answer")
        self.tone = re.search(r'class="answer (\w+)"', self.answer.markup)[1]
        self.headline = _text(re.search("<h1.*?</h1>", self.answer.markup)[0])

    def section(self, name):
        return Part(re.search(rf'<section id="{name}".*?</section>', self.markup, re.DOTALL)[0])

    @property
    def causes(self):
        cards = re.findall(r'id="cause-(\w+)">(.*?)</article>', self.markup, re.DOTALL)
        return {way: Part(markup) for way, markup in cards}

    @property
    def counts(self):
        """Of each cause."""
        number = re.compile(r"(\d+) violated episode")
        return {way: int(number.search(card.text)[1]) for way, card in self.causes.items()}


def page_of(project):
    return RunPage(project.folder / PAGE)


def obey(project, command, *more):
    program, *words = shlex.split(command)
    assert program == "truegate"
    return truegate(project, *words, *more)
