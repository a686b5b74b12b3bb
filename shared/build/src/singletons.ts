/** What the host provides to every remote. Published remotes rely on this list: it only grows. */

export interface Singleton {
  range: string
  /** The names that a remote may import. Berth's own packages have none here: all that they export. */
  names?: readonly string[]
  /** For a large library, of which the host keeps only `names`: the file that they come from. */
  facade?: string
  /** Its default import is the module itself. */
  commonJs?: true
}

const REACT = { range: '^19.3.0', commonJs: true } as const

export const SINGLETONS: Readonly<Record<string, Singleton>> = {
  react: {
    ...REACT,
    names: words(`
      Activity Children Component Fragment Profiler PureComponent StrictMode Suspense
      ViewTransition addTransitionType cache cacheSignal cloneElement createContext
      createElement createRef forwardRef isValidElement lazy memo startTransition use
      useActionState useCallback useContext useDebugValue useDeferredValue useEffect
      useEffectEvent useId useImperativeHandle useInsertionEffect useLayoutEffect useMemo
      useOptimistic useReducer useRef useState useSyncExternalStore useTransition version
    `),
  },
  'react/jsx-runtime': { ...REACT, names: words('Fragment jsx jsxs') },
  'react-dom': {
    ...REACT,
    names: words(`
      browser createPortal flushSync preconnect prefetchDNS preinit preinitModule preload
      preloadModule requestFormReset unstable_batchedUpdates useFormState useFormStatus
      version
    `),
  },
  'react-router': {
    range: '^7.18.0',
    facade: 'dist/production/index.mjs',
    names: words(`
      Link NavLink Navigate Outlet RouterProvider createBrowserRouter createPath
      createSearchParams generatePath isRouteErrorResponse matchPath matchRoutes parsePath
      redirect replace useBeforeUnload useBlocker useHref useLoaderData useLocation useMatch
      useMatches useNavigate useNavigation useNavigationType useOutlet useOutletContext
      useParams useResolvedPath useRevalidator useRouteError useSearchParams
    `),
  },
  '@tanstack/react-query': {
    range: '^5.108.0',
    facade: 'build/modern/index.js',
    names: words(`
      MutationCache QueryCache QueryClient QueryClientProvider focusManager keepPreviousData
      onlineManager queryOptions skipToken useInfiniteQuery useIsFetching useIsMutating
      useMutation useQueries useQuery useQueryClient useSuspenseQuery
    `),
  },
  i18next: {
    range: '^26.7.0',
    names: words(`
      changeLanguage createInstance default dir exists getFixedT hasLoadedNamespace init
      isSafeLanguageCode keyFromSelector loadLanguages loadNamespaces loadResources
      reloadResources setDefaultNamespace t use
    `),
  },
  'react-i18next': {
    range: '^17.1.0',
    facade: 'dist/es/index.js',
    names: words('I18nextProvider Trans getI18n initReactI18next useTranslation'),
  },
  goober: { range: '^2.2.0', names: words('css extractCss glob keyframes setup styled') },
  zustand: { range: '^5.1.0', names: words('create createStore useStore') },
  '@berth/sdk': { range: '^1.0.0' },
  '@berth/ui/core': { range: '^1.0.0' },
}

export function singletonsFor(development: boolean): [name: string, singleton: Singleton][] {
  const singletons = Object.entries(SINGLETONS)
  const jsx = { ...REACT, names: words('Fragment jsxDEV') }
  return development ? [...singletons, ['react/jsx-dev-runtime', jsx]] : singletons
}

function words(text: string): string[] {
  return text.trim().split(/\s+/)
}
