"""The links of the README and the manual, and the targets that they name."""

import re
import unittest

from scripting import ROOT, Scratch, main

PAGES = [
    *ROOT.glob("*.md"),
    *ROOT.glob("book/docs/*.md"),
    *ROOT.glob("chapters/*/README.md"),
]
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def links(page):
    prose = re.sub(r"`[^`]*`", "", FENCED.sub("", page.read_text()))
    return [link for link in re.findall(r"\]\(([^)]+)\)", prose) if "://" not in link]


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def dead_links(page):
    return [link for link in links(page) if not leads_somewhere(page, link)]


class Links(Scratch):
    def test_a_missing_file_or_heading_is_noticed(self):
        self.write("b.md", "## What `OUT` holds\n```sh\n# comment\n```\n")
        dead = ["c.md", "#b", "b.md#comment"]
        text = "".join(f"[x]({to})" for to in ["b.md#what-out-holds", "#a", *dead])
        self.assertEqual(dead_links(self.write("a.md", f"# A\n{text}")), dead)


class Manual(unittest.TestCase):
    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            with self.subTest(page):
                self.assertEqual(dead_links(page), [])

    def test_the_readme_leads_to_every_page_of_the_manual(self):
        named = {ROOT / link.split("#")[0] for link in links(ROOT / "README.md")}
        self.assertLessEqual(set(ROOT.glob("book/docs/*.md")), named)

    def test_every_target_that_a_page_names_exists(self):
        makefile = (ROOT / "Makefile").read_text()
        targets = set(re.findall(r"^([a-z-]+):", makefile, re.MULTILINE))
        for page in PAGES:
            text = page.read_text()
            named = re.findall(r"`make ([a-z-]+)", text)
            for block in FENCED.findall(text):
                named += re.findall(r"^ *make ([a-z-]+)", block, re.MULTILINE)
            self.assertLessEqual(set(named), targets, page)


if __name__ == "__main__":
    main()
