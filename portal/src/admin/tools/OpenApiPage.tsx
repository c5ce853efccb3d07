import 'swagger-ui-dist/swagger-ui.css';
import { xsrfToken } from '@chordae/ui/client/api.ts';
import { useComputedColorScheme } from '@mantine/core';
import { useEffect, useRef, type ReactElement } from 'react';
import SwaggerUI from 'swagger-ui-dist/swagger-ui-bundle.js';
import classes from '../Admin.module.css';
import { AdminPage } from '../AdminPage.tsx';

export default function OpenApiPage(): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const scheme = useComputedColorScheme();
  useEffect(() => {
    SwaggerUI({
      domNode: holder.current,
      url: '/api/openapi.json',
      docExpansion: 'none',
      filter: true,
      tagsSorter: 'alpha',
      // Its default sends the document's address to an outside validator.
      validatorUrl: null,
      requestInterceptor: (call) => ({ ...call, headers: { ...call.headers, 'X-XSRF-TOKEN': xsrfToken() } }),
    });
  }, []);
  useEffect(() => {
    document.documentElement.classList.toggle('dark-mode', scheme === 'dark');
    return () => document.documentElement.classList.remove('dark-mode');
  }, [scheme]);
  return (
    <AdminPage title="OpenAPI">
      <div ref={holder} className={classes.tool} />
    </AdminPage>
  );
}
