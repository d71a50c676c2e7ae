"""Fetches, parses and follows with Scrapy, and keeps nothing.

Arguments: a file of roots, the concurrency, and how links are found: "extractor" or "xpath".
"""
import sys
from urllib.parse import urldefrag, urlsplit

import scrapy
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse
from scrapy.linkextractors import LinkExtractor

with open(sys.argv[1]) as file:
    ROOTS = file.read().split()
HOSTS = {urlsplit(root).netloc for root in ROOTS}
EXTRACTOR = LinkExtractor(deny_extensions=[])


def by_extractor(response):
    """Scrapy's own way, which a CrawlSpider takes."""
    return {urldefrag(link.url).url for link in EXTRACTOR.extract_links(response)}


def by_xpath(response):
    """The quickest way that we found: each distinct target of a page is resolved once."""
    return map(response.urljoin, {urldefrag(href).url for href in response.xpath("//a/@href").getall()})


LINKS_OF = {"extractor": by_extractor, "xpath": by_xpath}[sys.argv[3]]


class Follower(scrapy.Spider):
    name = "follower"

    def start_requests(self):
        return (scrapy.Request(root) for root in ROOTS)

    def parse(self, response):
        if not isinstance(response, HtmlResponse):
            return
        for url in LINKS_OF(response):
            if urlsplit(url).netloc in HOSTS:
                yield scrapy.Request(url)


process = CrawlerProcess(
    {
        "CONCURRENT_REQUESTS": int(sys.argv[2]),
        "CONCURRENT_REQUESTS_PER_DOMAIN": int(sys.argv[2]),
        "COOKIES_ENABLED": False,
        "HTTPPROXY_ENABLED": False,
        "LOG_LEVEL": "ERROR",
        "REQUEST_FINGERPRINTER_IMPLEMENTATION": "2.7",
        "TELNETCONSOLE_ENABLED": False,
    }
)
process.crawl(Follower)
process.start()
