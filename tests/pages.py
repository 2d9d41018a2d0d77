"""An HTML page as a parser sees it."""

from html.parser import HTMLParser

_FETCHING = {"script", "link", "img", "image", "iframe", "object", "embed", "video", "audio"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.elements, self.text = html, [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def attributes(self, name):
        return [attributes for tag, attributes in self.elements if tag == name]

    def self_contained(self):
        """It runs nothing and fetches nothing; its ids are unique, and its links lead to them."""
        pairs = [pair for _, attributes in self.elements for pair in attributes.items()]
        ids = [f"#{value}" for key, value in pairs if key == "id"]
        return (
            not _FETCHING & {tag for tag, _ in self.elements}
            and not any(key.startswith("on") or key == "src" for key, _ in pairs)
            and len(set(ids)) == len(ids)
            and {value for key, value in pairs if key.endswith("href")} <= set(ids)
            and "://" not in self.html
            and "@import" not in self.html
        )
