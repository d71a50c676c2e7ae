// The release wrote revisits that other tools replay wrongly. This states what each is now.

interface WarcAnswer {
  /** The type, the URL and the status. */
  record: string;
  headers: Record<string, string>;
  'warc-date': string;
  'warc-payload-digest'?: string;
}

export function correctedWarc(records: WarcAnswer[]): object[] {
  return records.map((answer, index) => {
    const [type, url, status] = answer.record.split(' ');
    if (type !== 'revisit' || status === '200') return answer;
    const { headers, 'warc-date': date, 'warc-payload-digest': digest } = answer;
    // A redirect or an error has a record of its own.
    if (status !== '304')
      return { record: `response ${url} ${status}`, headers, 'warc-date': date, 'warc-payload-digest': digest };
    // A 304 has the head of the page that it confirms.
    const page = records.slice(0, index).findLast(({ record }) => record.endsWith(` ${url} 200`))!;
    return { ...answer, record: `revisit ${url} 200`, headers: { 'content-type': page.headers['content-type'] } };
  });
}
