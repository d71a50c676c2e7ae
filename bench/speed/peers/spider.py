"""Fetches, parses and follows with Scrapy, and keeps nothing. Arguments: a file of roots, the concurrency."""
import sys
from urllib.parse import urldefrag, urlsplit

import scrapy
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse

with open(sys.argv[1]) as file:
    ROOTS = file.read().split()
HOSTS = {urlsplit(root).netloc for root in ROOTS}


class Follower(scrapy.Spider):
    name = "follower"

    def start_requests(self):
        return (scrapy.Request(root) for root in ROOTS)

    def parse(self, response):
        if not isinstance(response, HtmlResponse):
            return
        # Faster than LinkExtractor: each distinct target of a page is resolved once.
        for href in {urldefrag(href).url for href in response.xpath("//a/@href").getall()}:
            url = response.urljoin(href)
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
