import { CircleCheck, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { SignInRequest } from '../../../shared/bridge.ts';
import { toReply, type Problem } from '../../../shared/problem.ts';
import type { SignIn } from '../../../shared/sign-in.ts';
import { Button } from '../../ui/Button.tsx';
import { ProblemNotice } from '../../ui/notices.tsx';
import { SignInButtons } from './SignInButtons.tsx';
import { t } from './text.ts';

interface Props extends Pick<SignInRequest, 'settings' | 'access'> {
  roots: string[];
  signIns: SignIn[];
  onChange: (signIns: SignIn[]) => void;
}

/** Signs in before the crawl exists. The window opens at the first root; others can be signed in to in Settings. */
export function NewCrawlSignIn({ roots, signIns, onChange, ...setup }: Props): ReactElement {
  const [problem, setProblem] = useState<Problem>();
  const [url, ...otherUrls] = roots;
  const sites = signIns.map(({ site }) => site).join(', ');
  return (
    <>
      <div className="row">
        <SignInButtons
          request={url === undefined ? null : { url, ...setup }}
          otherUrls={otherUrls}
          again={sites !== ''}
          onSignIn={onChange}
          run={(action) => void toReply(action).then((reply) => setProblem(reply.ok ? undefined : reply.problem))}
        />
        {sites === '' ? (
          <p className="grow note">{t('hint')}</p>
        ) : (
          <>
            <CircleCheck color="var(--indexed)" />
            <span className="clip" role="status">
              {t('signedIn', { sites })}
            </span>
            <Button variant="quiet" icon={X} label={t('remove', { site: sites })} onClick={() => onChange([])} />
          </>
        )}
      </div>
      <ProblemNotice problem={problem} />
    </>
  );
}
